// The page of `aushard behaviour try --html`.
import { render } from 'preact';
import type { Fight } from '../../../contracts/fight.ts';
import '../shared/theme.css';
import './fight.css';
import { App } from './app.tsx';

const fight = JSON.parse(document.getElementById('fight')?.textContent ?? '') as Fight;
document.title = fight.title;
render(<App fight={fight} />, document.getElementById('app') as HTMLElement);
