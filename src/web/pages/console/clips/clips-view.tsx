import type { VNode } from 'preact';
import './clips.css';
import { idIn } from '../navigation.tsx';
import { ClipList, type ClipListProps } from './clip-list.tsx';
import { ClipViewer } from './clip-viewer.tsx';

export function ClipsView({ query, ...props }: ClipListProps & { readonly query: string }): VNode {
  const id = idIn(query);
  return id === undefined ? <ClipList {...props} /> : <ClipViewer key={id} id={id} />;
}
