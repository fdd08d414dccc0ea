import type { VNode } from 'preact';
import './clips.css';
import type { Commands } from '../commands/use-commands.ts';
import type { Spot } from '../map/camera.ts';
import { ClipList } from './clip-list.tsx';
import { ClipViewer } from './clip-viewer.tsx';

interface Props {
  readonly query: string;
  readonly act: Commands['act'];
  /** The middle of the World view's map. */
  readonly place: Spot;
}

export function ClipsView({ query, act, place }: Props): VNode {
  const id = new URLSearchParams(query).get('id');
  return id ? <ClipViewer key={id} id={Number(id)} /> : <ClipList act={act} place={place} />;
}
