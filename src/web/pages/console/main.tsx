import { render } from 'preact';
import '../shared/theme.css';
import { ignoreDoubleClicks } from '../shared/double-click.ts';
import { App } from './app.tsx';
import { ignoreRepeatedEnter } from './repeated-enter.ts';

ignoreDoubleClicks();
ignoreRepeatedEnter();
render(<App />, document.getElementById('app') as HTMLElement);
