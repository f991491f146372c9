import { describe, expect, it } from 'vitest';
import { environmentRules, secretsAmong } from '../../src/scan/environment.ts';
import { Scanner } from '../../src/scan/scanner.ts';
import { describeEngines } from '../regex/engines.ts';
import { fill } from '../support/fakes.ts';
import { base64 } from './scanning.ts';

const VALUE = fill('k7<22 alnum>');

describe('the choice of environment values', () => {
  it.each(['API_KEY', 'GITHUB_TOKEN', 'PGPASSWORD', 'db_pass', 'CLIENT_SECRET_2'])('takes %s', (name) => {
    expect(environmentRules({ [name]: VALUE })).toMatchObject([{ title: `value of $${name}` }]);
  });

  it.each([
    ['DATABASE_URL', `postgres://${VALUE}:${VALUE}@db.example/app`],
    ['WIFI_KEY', 'tundra-velvet-orbit-4821'],
  ])('takes %s=%s', (name, value) => {
    expect(environmentRules({ [name]: value })).toHaveLength(1);
  });

  it.each([
    ['PWD', '/srv/acme/billing-service-v2'],
    ['BUILD_NUMBER', VALUE],
    ['KEYBOARD', VALUE],
    ['AWS_ACCESS_KEY_ID', VALUE],
    ['STRIPE_PUBLISHABLE_KEY', VALUE],
    ['SSH_KEY', '~/.ssh/id_ed25519'],
    ['SSH_KEY', 'C:\\keys\\deploy.pem'],
    ['GOOGLE_APPLICATION_CREDENTIALS', '/srv/clés (old)/account.json'],
    ['GOOGLE_APPLICATION_CREDENTIALS', 'config/service-account.json'],
    ['DB_PASSWORD', 'postgres'],
    ['DB_PASSWORD', 'x7!'],
    ['MAX_TOKEN', '40960000'],
    ['API_KEY', 'your-api-key-here'],
    ['API_KEY', undefined],
    ['JIRA_PROJECT_KEY', 'PLATFORM2027'],
    ['CACHE_KEY', 'node-modules-linux-v2'],
    ['DATABASE_URL', 'postgres://shop_dev1:shop_dev1@localhost/shop'],
    ['AUTH_SERVER', 'https://login.example/oauth2'],
  ])('leaves %s=%s', (name, value) => expect(environmentRules({ [name]: value })).toEqual([]));
});

describeEngines('an environment value', (engine) => {
  const count = (environment, text) =>
    new Scanner(environmentRules(environment), () => engine).scan(Buffer.from(text), () => true).length;

  it.each([
    ['inside a word', VALUE, `a${VALUE}b`],
    ['in base64', VALUE, base64(`key=${VALUE}`)],
    ['without its scheme', `Bearer ${VALUE}`, VALUE],
    ['as the password of a URL', `postgres://app:${VALUE}@db.example/x`, VALUE],
    ['as the decoded password of a URL', `postgres://app:%40${VALUE}@db.example/x`, `@${VALUE}`],
    ['as the encoded password of a URL', `postgres://app:%40${VALUE}@db.example/x`, `%40${VALUE}`],
    ['by its start, if it is very long', fill('<5000 alnum>'), fill('<600 alnum>')],
  ])('is found %s', (_, value, text) => expect(count({ API_KEY: value }, text)).toBe(1));

  it.each([`/A1B2C3${VALUE}`, `(?<a>[\\u0041/.*+ $${VALUE}`, `пароль-${VALUE}`, `${VALUE}\n${VALUE}`])(
    'is found as it is written: %j',
    (value) => expect(count({ API_KEY: value }, `x ${value} y`)).toBe(1),
  );

  it('is not found in part, or in another letter case', () => {
    expect(count({ API_KEY: VALUE }, `${VALUE.slice(0, -1)} ${VALUE.toUpperCase()}`)).toBe(0);
  });
});

it.each([
  [['--api-key', VALUE], [VALUE]],
  [[`--db-password=${VALUE}`], [VALUE]],
  [['--api-key', `${VALUE}==`], [`${VALUE}==`]],
  [['--header', `Authorization: Bearer ${VALUE}`], [VALUE]],
  [['--db-pass', 'hunter2-Blue'], ['hunter2-Blue']],
  [['--sort-key', 'createdAt', '--auth', 'service-principal', '--project-key', 'PLATFORM2', '--no-auth', VALUE], []],
  [['-e', `API_TOKEN=${VALUE}`], [VALUE]],
  [[`postgres://app:${VALUE}@db.example/x?sslmode=require`], [VALUE]],
  [['--key-file', 'certs/key.pem', '--auth', 'password', '--project', VALUE, '--token', '--verbose2'], []],
])('the secrets of the command line %j', (words, secrets) =>
  expect(secretsAmong(['serve', ...words])).toEqual(secrets),
);

it('a header is a secret by its name and a random value, and once though a variable holds it too', () => {
  const headers = { 'x-project-key': 'ACME-WEB2', 'x-tenant': fill('<24 alnum>', 2), authorization: `Bearer ${VALUE}` };
  const titles = (environment) => environmentRules(environment, headers).map(({ title }) => title);
  expect(titles({})).toEqual(['value of the header or parameter authorization']);
  expect(titles({ NOTES_KEY: VALUE })).toEqual(['value of $NOTES_KEY']);
});
