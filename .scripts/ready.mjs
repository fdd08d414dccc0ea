// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work on a fresh clone.
import { isBuilt, isInstalled } from './stamps.mjs';
import { build, install } from './steps.mjs';

if (!isInstalled()) install();
if (!isBuilt()) build();
