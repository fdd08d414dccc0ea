import { createHash } from 'node:crypto';
import type { FormRequest, SessionOutcome } from '../../../contracts/web.ts';

const KEEP_MS = 30_000;
/** Beyond either limit, a repeat is handled as a new form and rate-limited as usual. */
const MAX_KEPT = 10_000;
const MAX_REPEATS = 8;

interface Submission {
  readonly formId: string | undefined;
  readonly outcome: Promise<SessionOutcome>;
  isPending: boolean;
  repeats: number;
}

/**
 * A double click sends a form twice, and the browser shows only the second answer. So a repeat gets the outcome of the
 * first. It must match in every field, the password and the client's address among them.
 */
export class RepeatedForms {
  private readonly submissions = new Map<string, Submission>();
  private readonly isSessionOpen: (token: string, address: string) => boolean;

  constructor(isSessionOpen: (token: string, address: string) => boolean) {
    this.isSessionOpen = isSessionOpen;
  }

  async submit(
    form: string,
    { formId, ...fields }: FormRequest,
    handle: () => Promise<SessionOutcome>,
  ): Promise<SessionOutcome> {
    const key = createHash('sha256')
      .update(JSON.stringify([form, fields]))
      .digest('hex');
    const first = this.submissions.get(key);
    const isSameForm = formId !== undefined && formId === first?.formId;
    if (first && (isSameForm || first.isPending) && ++first.repeats <= MAX_REPEATS) {
      const outcome = await first.outcome;
      if (outcome.ok ? this.isSessionOpen(outcome.token, fields.address) : isSameForm) return outcome;
    }
    if (this.submissions.size >= MAX_KEPT) return handle();

    const submission = { formId, outcome: handle(), isPending: true, repeats: 0 };
    const forget = (): unknown => this.submissions.get(key) === submission && this.submissions.delete(key);
    this.submissions.set(key, submission);
    try {
      const outcome = await submission.outcome;
      if (outcome.ok && formId !== undefined) setTimeout(forget, KEEP_MS).unref();
      else forget();
      return outcome;
    } catch (error) {
      forget();
      throw error;
    } finally {
      submission.isPending = false;
    }
  }
}
