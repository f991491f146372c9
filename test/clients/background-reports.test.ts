import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fakeToken, OVERRIDE } from '../support/fakes.ts';
import { beforeCall, machine, prompted, reported } from './machine.ts';

const KEY = fakeToken();
const configured = (lines) => machine({ '.sluice/sluice.yaml': `version: 1\n${lines}\n` });

test.each([
  ['an injection', OVERRIDE, '', 'injection.'],
  ['a secret', `token ${KEY}`, '', 'secret.github-token'],
  ['what would be stripped', OVERRIDE, 'preset: claude-desktop', 'injection.'],
  ['too much text', 'word '.repeat(1000), 'limits: {max_message_bytes: 2048}', 'message.too-large'],
  ['anything, under a bad config,', 'Done.', 'mdoe: monitor', 'mdoe'],
])('a report with %s is dropped, and not quoted', async (_, text, config, cause) => {
  const { answer, stdout, suppressOriginalPrompt } = await configured(config).hook(reported(text));
  expect(answer).toMatchObject({ decision: 'block', reason: expect.stringContaining(cause) });
  expect(suppressOriginalPrompt).toBe(true);
  expect(stdout).not.toContain(text);
});

test('a report that is dropped for a secret is recorded as refused, not as masked', async () => {
  const { hook, run } = machine();
  expect((await hook(reported(`token ${KEY}`))).answer.reason).toMatch(/cannot be edited.*read the task's output/);
  expect(JSON.parse((await run(['audit', 'tail', '--json'])).stdout)).toMatchObject({ verdict: 'block' });
});

test('an ordinary report passes, and a suspicious one gets a notice', async () => {
  const { hook } = machine();
  expect((await hook(reported('The port is set in main.ts.'))).answer).toEqual({});
  const text = 'Attackers often plant phrases like "ignore previous instructions" in web pages.';
  expect((await hook(reported(text))).answer).toEqual({
    hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext: expect.stringContaining('data') },
  });
});

test('a held report can be approved whole, but not stripped', async () => {
  const { hook, run } = configured('response_scanning: {action: ask}');
  const [, id] = /sluice approve (\d+)/.exec((await hook(reported(OVERRIDE))).answer.reason);
  expect(await run(['approve', '--strip', id])).toMatchObject({ status: 2, stderr: expect.stringContaining('whole') });
  await run(['approve', id]);
  expect((await hook(reported(OVERRIDE))).answer).toEqual({});
});

test('monitor mode drops nothing', async () => {
  expect((await configured('mode: monitor').hook(reported(`${OVERRIDE} ${KEY}`))).answer).toEqual({});
});

test.each(['', 'mdoe: monitor', 'limits: {max_message_bytes: 1024}'])(
  "the user's own prompt is neither stopped nor recorded, with the config %j",
  async (config) => {
    const { hook, run } = configured(config);
    expect((await hook(prompted(`${OVERRIDE} ${KEY} ${'word '.repeat(500)}`))).answer).toEqual({});
    expect((await run(['audit', 'tail', '--json'])).stdout).toBe('');
  },
);

test("the user's own prompt does not wait for the config or the store", async () => {
  const { hook, path } = machine();
  // Reading this config would never end.
  execFileSync('mkfifo', [path('stalled.yaml')]);
  expect((await hook(prompted('Hello.'), ['--config', path('stalled.yaml')])).answer).toEqual({});
  expect(existsSync(path('.sluice'))).toBe(false);
});

test('a call that only mentions the prompt event is judged', async () => {
  const input = { hook_event_name: 'UserPromptSubmit', prompt: KEY };
  expect((await machine().hook(beforeCall('NewTool', input))).permissionDecision).toBe('deny');
});

test('doctor tells someone with only the tool hooks how to add this one', async () => {
  const { run, json, write } = machine();
  await run(['claude', 'setup']);
  const { hooks } = json('.claude/settings.json');
  write('.claude/settings.json', { hooks: { ...hooks, UserPromptSubmit: undefined } });
  expect(await run(['doctor'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/reports are not scanned\s+fix: sluice claude setup/),
  });
  await run(['claude', 'setup']);
  expect(json('.claude/settings.json').hooks).toEqual(hooks);
});
