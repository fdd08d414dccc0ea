import { useEffect, useState } from 'preact/hooks';

/** Renders the component again every `periodMs` while `isCounting`, since no packet marks the passing of time. */
export function useRedraw(isCounting: boolean, periodMs: number): void {
  const [, setRevision] = useState(0);
  useEffect(() => {
    if (!isCounting) return undefined;
    const timer = setInterval(() => setRevision((revision) => revision + 1), periodMs);
    return () => clearInterval(timer);
  }, [isCounting, periodMs]);
}
