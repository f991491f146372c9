import { Hono } from 'hono';
import { array, boolean, int, enum as oneOf, string } from 'zod/mini';
import { approveChange } from '../../pins/review.ts';
import type { Answer } from '../../store/approvals.ts';
import type { Store } from '../../store/store.ts';
import { allowFinding } from '../tuning/allow.ts';
import { bodyOf, limitedTo } from './requests.ts';

const BY = 'dashboard';
const LONGEST_BODY = 1 << 20;

const ANSWERED: Record<Answer, string> = {
  approved: 'Approved, for this one time.',
  stripped: 'Approved, with the passage cut out.',
  denied: 'Denied.',
};

/** What the buttons do. Each is sent what its card showed, and acts on that alone. */
export function actions(store: Store, exceptionsChanged: () => void): Hono {
  return new Hono()
    .use(limitedTo(() => LONGEST_BODY))
    .post('/answer', async (context) => {
      const { id, answer } = await bodyOf(context, { id: int(), answer: oneOf(['approved', 'stripped', 'denied']) });
      store.approvals.answer(id, answer, BY);
      return context.json({ done: ANSWERED[answer] });
    })
    .post('/pin', async (context) => {
      const shape = { identity: string(), tool: string(), fingerprint: string() };
      const { fingerprint, ...pin } = await bodyOf(context, shape);
      approveChange(store, pin, fingerprint, BY);
      return context.json({ done: 'Approved. Your assistant now sees this version.' });
    })
    .post('/allow', async (context) => {
      const { findings } = await bodyOf(context, { findings: array(int()) });
      for (const id of findings) await allowFinding(store, id).finally(exceptionsChanged);
      return context.json({ done: 'Allowed from now on.' });
    })
    .post('/lock', async (context) => {
      const { locked } = await bodyOf(context, { locked: boolean() });
      store.setLocked(locked);
      return context.json({ done: locked ? 'Locked.' : 'Unlocked.' });
    });
}
