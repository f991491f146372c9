import { type Context, Hono } from 'hono';
import { string } from 'zod/mini';
import { type Address, answersTo } from '../../config/address.ts';
import { UserError } from '../../config/errors.ts';
import { bearerIn } from '../../config/serving.ts';
import type { Guard } from '../../guard/guard.ts';
import { StoreError } from '../../store/database.ts';
import type { Store } from '../../store/store.ts';
import type { Access } from './access.ts';
import { actions } from './actions.ts';
import { bodyOf, limitedTo } from './requests.ts';
import { scanApi } from './scan-api.ts';
import { Pages, POLICY, SIGN_IN_PAGE } from './views/pages.ts';

interface Parts {
  readonly address: Address;
  readonly access: Access;
  readonly store: Store;
  readonly guard: Guard;
  readonly proof: string;
  stop(): void;
  complain(problem: string): void;
}

const HEADERS = Object.entries({
  'content-security-policy': `${POLICY}; frame-ancestors 'none'`,
  'x-frame-options': 'DENY',
  'x-content-type-options': 'nosniff',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'cache-control': 'no-store',
});
const LONGEST_SIGN_IN = 16_384;

const bearerOf = ({ req }: Context) => bearerIn(req.header('authorization'));

/** The order matters: each check guards all that comes after it. */
export function dashboardApp({ address, access, store, guard, proof, stop, complain }: Parts): Hono {
  const app = new Hono();
  let pages = new Pages(store);

  app.use(async (context, next) => {
    for (const [name, value] of HEADERS) context.header(name, value);
    const { host = '', origin } = context.req.header();
    if (!answersTo(address, host)) return context.json({ error: 'the dashboard does not answer to this Host' }, 403);
    if (origin !== undefined && origin !== `http://${host}`)
      return context.json({ error: 'pages from another Origin may not use the dashboard' }, 403);
    return next();
  });
  app.get('/health', (context) => context.json({ status: 'ok' }));
  app.post(
    '/session',
    limitedTo(() => LONGEST_SIGN_IN),
    async (context) => {
      const { secret } = await bodyOf(context, { secret: string() });
      const session = access.signIn(secret.trim(), bearerOf(context));
      return session ? context.json({ session }) : unauthorized(context);
    },
  );

  app.use(async (context, next) => (access.admits(bearerOf(context)) ? next() : unauthorized(context)));
  app.route('/v1/scan', scanApi(guard));

  app.use('/control/*', async (context, next) => (access.isToken(bearerOf(context)) ? next() : unauthorized(context)));
  app.get('/control/proof', (context) => context.text(proof));
  app.post('/control/code', (context) => context.text(access.newCode()));
  app.post('/control/stop', (context) => {
    stop();
    return context.text('stopped', 200, { connection: 'close' });
  });

  app.use((_context, next) => {
    if (store.database.wasRemoved()) {
      store.database.close();
      pages = new Pages(store);
    }
    return next();
  });
  app.get('/', async (context) => context.html(await pages.render(context.req.query())));
  app.route(
    '/actions',
    actions(store, () => pages.surveys.forget()),
  );

  app.notFound((context) => context.json({ error: 'there is nothing at this path' }, 404));
  app.onError((error, context) => {
    if (error instanceof UserError)
      return context.json({ error: error.message }, error instanceof StoreError ? 503 : 400);
    complain(guard.redactor.maskString(`internal error: ${error.stack}`));
    return context.json({ error: 'internal error; the log of `sluice serve` has the cause' }, 500);
  });
  return app;
}

function unauthorized(context: Context): Response {
  context.header('www-authenticate', 'Bearer');
  return context.req.path === '/'
    ? context.html(SIGN_IN_PAGE, 401)
    : context.json({ error: 'it needs the token, sent as "Authorization: Bearer TOKEN"' }, 401);
}
