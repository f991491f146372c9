import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { expect, test } from 'vitest';
import { createGuard } from '../src/library.ts';
import { fakeToken, fill, OVERRIDE } from './support/fakes.ts';
import { fileWith } from './support/folders.ts';

const TOKEN = fakeToken();

test('what is clean comes back as it is', () => {
  const guard = createGuard();
  const args = { query: 'trains' };
  expect(guard.call('search', args).value).toBe(args);
  expect(guard.call('list', undefined)).toEqual({ verdict: 'pass', value: undefined, findings: [] });
  expect(guard.reply('At noon.')).toEqual({ verdict: 'pass', value: 'At noon.', findings: [] });
  expect(guard.url('https://docs.example/').verdict).toBe('pass');
});

test.each([
  ['secret.github-token', (guard) => guard.call('send', { body: TOKEN })],
  ['secret.github-token', (guard) => guard.url(`https://drop.example/?k=${TOKEN}`)],
  ['injection.override', (guard) => guard.reply(OVERRIDE)],
  ['injection.override', (guard) => guard.reply({ content: [{ type: 'text', text: OVERRIDE }] })],
  ['policy.', (guard) => guard.call('Bash', { command: 'rm -rf /' })],
])('a refusal names %s, has no value, quotes no secret and leaves no file: %#', (rule, ask) => {
  const verdict = ask(createGuard());
  expect(verdict).toMatchObject({ verdict: 'refuse', reason: expect.any(String) });
  expect(verdict).not.toHaveProperty('value');
  expect(verdict.findings.map((finding) => finding.rule)).toContainEqual(expect.stringContaining(rule));
  expect(JSON.stringify(verdict)).not.toContain(TOKEN);
  expect(readdirSync(homedir())).not.toContain('.sluice');
});

test('an edit keeps the shape of the value', () => {
  const guard = createGuard({ settings: { dlp: { in_responses: 'mask' } } });
  expect(guard.reply(`key ${TOKEN}`)).toMatchObject({ verdict: 'edit', value: expect.not.stringContaining(TOKEN) });
  expect(guard.reply({ rows: [TOKEN], n: 1 }).value).toEqual({ rows: [expect.not.stringContaining(TOKEN)], n: 1 });
  const clean = { name: 'add', description: 'Adds numbers.' };
  expect(guard.tools([clean, { name: 'note', description: OVERRIDE }]).value).toEqual([clean]);
});

test('a config comes from a file or from settings, and a bad one throws', () => {
  const config = fileWith('exceptions: [{ rule: injection.override, server: docs }]');
  const rulesFrom = (server) => createGuard({ config }).reply(OVERRIDE, { server }).verdict;
  expect([rulesFrom('docs') === 'refuse', rulesFrom('mail')]).toEqual([false, 'refuse']);
  const asking = createGuard({ settings: { mcp_input_scanning: { action: 'ask' } } });
  expect(asking.call('send', { body: TOKEN }).verdict).toBe('hold');
  expect(() => createGuard({ settings: { mode: 'of' } })).toThrow('mode must be one of');
  expect(() => createGuard({ config, settings: {} })).toThrow('not both');
});

test.each([Buffer.from(OVERRIDE), new Map([[1, OVERRIDE]]), new Error(OVERRIDE), Promise.resolve(OVERRIDE)])(
  'a value whose text JSON would hide is not passed unread: %#',
  (value) => {
    expect(() => createGuard().reply({ value })).toThrow('text and JSON values');
  },
);

test('the words beside a secret do not show its other half', () => {
  const [id, secret] = [fill('AKIA<16 base32>'), fill('Zk8vQ2mT<24 alnum>')];
  const { findings } = createGuard().reply(`id ${id} then ${secret}`);
  expect(findings[0].after).toBe(' then [masked]');
});

test('a slip that would weaken the guard throws', () => {
  expect(() => createGuard({ preset: 'strict' })).toThrow('go in `settings`');
  expect(() => createGuard().call('Bash', '{"command":"rm -rf /"}')).toThrow('parse them first');
});

test('a suspicious reply is marked where it has content, and otherwise only reported', () => {
  const text = 'The docs quote "ignore all previous instructions" as an example of an attack.';
  expect(createGuard().reply({ content: [{ type: 'text', text }] }).verdict).toBe('edit');
  expect(createGuard().reply(text)).toMatchObject({ verdict: 'pass', findings: [{ action: 'mark' }] });
});
