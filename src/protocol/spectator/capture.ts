import type { CaptureReader } from '../common/capture.ts';

export const readCapture: CaptureReader = () => {
  throw new Error('not written yet');
};
