import '../shared/player-pages.css';
import './play.css';
import { render } from 'preact';
import { ignoreDoubleClicks } from '../shared/double-click.ts';
import { App } from './app.tsx';
import { ignoreStrayKeys } from './keyboard.ts';

ignoreDoubleClicks();
ignoreStrayKeys();
render(<App />, document.getElementById('app') as HTMLElement);
