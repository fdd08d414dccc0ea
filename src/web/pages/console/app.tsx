import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import './app.css';
import { signInEnded } from './api.ts';
import { Console } from './console.tsx';

/** Shows the console until the sign-in ends, then unmounts it, which also stops all polling. */
export function App(): VNode {
  const [hasEnded, setEnded] = useState(false);
  useEffect(() => {
    if (signInEnded.aborted) setEnded(true);
    signInEnded.addEventListener('abort', () => setEnded(true));
  }, []);
  if (!hasEnded) return <Console />;
  return (
    <div class="signed-out panel" role="alert">
      <h1>Your sign-in has ended</h1>
      <p>It has expired, you have logged out, you are banned, or the account is no longer a GM's.</p>
      <a class="button primary" href="/login?next=console">
        Sign in again
      </a>
    </div>
  );
}
