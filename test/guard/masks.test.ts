import { describe, expect, test } from 'vitest';
import { newStore } from '../support/conversation.ts';
import { fakeToken, fill, OVERRIDE } from '../support/fakes.ts';
import { base64, gateway, textsOf } from '../support/guard.ts';
import { call } from '../support/messages.ts';

const TOKEN = fakeToken();
const JWT = fill('eyJ<33 alnum>.eyJ<60 alnum>.<43 alnum>');
const MASK = /\[sluice:masked:[0-9a-f]{16}\]/;
const withPlainMasks = (text) => text.replace(new RegExp(MASK, 'g'), 'MASK');

describe('a secret in a reply', () => {
  test('is masked in every copy, and the rest is delivered', () => {
    const text = `${'né\n"quoted" '.repeat(60)}API_KEY=${TOKEN}\nPORT=80`;
    const { result } = gateway().resultOf({
      content: [{ type: 'text', text }],
      structuredContent: { text, [TOKEN]: 1 },
    });
    const expected = text.replace(TOKEN, 'MASK');
    expect(JSON.parse(withPlainMasks(JSON.stringify(result)))).toEqual({
      content: [{ type: 'text', text: expected }],
      structuredContent: { text: expected, MASK: 1 },
    });
  });

  test('leaves JSON inside a text valid', () => {
    const [text] = textsOf(gateway().replyOf(JSON.stringify({ env: `A=1\n${TOKEN}\nB=2` })));
    expect(JSON.parse(withPlainMasks(text))).toEqual({ env: 'A=1\nMASK\nB=2' });
  });

  test('is masked inside a base64 file, which stays base64', () => {
    const { result } = gateway().answerTo('resources/read', {
      contents: [{ uri: 'a:b', blob: base64(`one\n${TOKEN}\ntwo`) }],
    });
    expect(withPlainMasks(Buffer.from(result.contents[0].blob, 'base64').toString())).toBe('one\nMASK\ntwo');
  });

  test.each([
    [`${TOKEN}\nDB_PASSWORD=<>\n`, 'MASK\nDB_PASSWORD=MASK\n'],
    [`${TOKEN}\nDas Kennwort lautet <>\n`, 'MASK\nDas Kennwort lautet MASK\n'],
    [fill('AKIA<0 alnum>IOSFODNN7EXAMPLE\npassword: <>\n'), fill('AKIA<0 alnum>IOSFODNN7EXAMPLE\npassword: MASK\n')],
  ])('is masked beside another in the same base64 file: %#', (file, expected) => {
    const [text] = textsOf(gateway().replyOf(base64(file.replace('<>', fill('k7Q2x9Z4<8 alnum>')))));
    expect(withPlainMasks(Buffer.from(text, 'base64').toString())).toBe(expected);
  });

  test.each([
    ['records on their own lines', (file) => `${base64(file)}\n${base64('two!')}\nDone`],
    [
      'JSON with escaped line breaks',
      (file) => JSON.stringify({ content: `${base64(file).replace(/.{60}/g, '$&\n')}\n` }),
    ],
    ['the URL-safe alphabet', (file) => `body: ${Buffer.from(file).toString('base64url')} end`],
  ])('in base64 as %s costs nothing else', (_, wrap) => {
    const talk = gateway();
    const file = (secret) => `>>>???>>> first line\n${secret}\nlast line`;
    const [mask] = textsOf(talk.replyOf(TOKEN));
    const unwrapped = (text) => text.replaceAll('\\n', '');
    expect(unwrapped(textsOf(talk.replyOf(wrap(file(TOKEN))))[0])).toBe(unwrapped(wrap(file(mask))));
  });

  test('is masked where it stands again without its name, and where it is split over blocks', () => {
    const value = fill('k7Q2x9Z4<24 alnum>');
    expect(withPlainMasks(textsOf(gateway().replyOf(`API_KEY=${value}\ncurl -u ${value}`))[0])).toBe(
      'API_KEY=MASK\ncurl -u MASK',
    );
    const content = [TOKEN.slice(0, 20), TOKEN.slice(20)].map((text) => ({ type: 'text', text }));
    expect(textsOf(gateway().resultOf({ content })).map(withPlainMasks)).toEqual(['MASK', 'MASK']);
  });

  test('that is a number leaves JSON inside a text valid', () => {
    const [text] = textsOf(gateway({ dlp: { packs: ['financial'] } }).replyOf('{"card":4111111111111111,"n":1}'));
    expect(JSON.parse(withPlainMasks(text))).toEqual({ card: 'MASK', n: 1 });
  });

  test('gets the same mask each time, and another secret gets another', () => {
    const [first, second, other] = textsOf(gateway().replyOf(`${TOKEN} ${TOKEN} ${fakeToken(2)}`))[0].split(' ');
    expect([first === second, first === other]).toEqual([true, false]);
  });

  test.each([
    [{ dlp: { in_responses: 'warn' } }, ['warn']],
    [{ dlp: { in_responses: 'off' } }, []],
    [{ preset: 'generic-agent' }, ['warn']],
    [{ mode: 'monitor' }, ['warn']],
  ])('is left as it is under %j', (settings, actions) => {
    const talk = gateway(settings);
    expect(textsOf(talk.replyOf(TOKEN))).toEqual([TOKEN]);
    expect(talk.log.map(({ action }) => action)).toEqual(actions);
  });

  test("is no finding if it is a vendor's example", () => {
    const example = fill('AKIAIOSFODNN7<0 alnum>EXAMPLE');
    expect(textsOf(gateway().replyOf(example))).toEqual([example]);
  });
});

describe('what the agent has to hand back', () => {
  const link = `https://files.example/a.png?signature=${JWT}`;
  const presigned = fill('https://b.s3.example/k?X-Amz-Credential=ASIA<16 base32>%2F20270102&X-Amz-Signature=<64 hex>');

  test.each([
    link,
    presigned,
    `{"nextPageToken": "${JWT}"}`,
    `upload_token=${JWT}`,
    `{"after":"${JWT}"}`,
    `https://files.example/get/${JWT}/a.pdf`,
    presigned.replaceAll('/', '\\/'),
  ])('stays whole and may go out again: %#', (text) => {
    const talk = gateway();
    expect(withPlainMasks(textsOf(talk.replyOf(`${TOKEN} ${text}`))[0])).toBe(`MASK ${text}`);
    expect(talk.refusalOf({ value: text })).toBeUndefined();
  });

  test('cannot be used by a server to let a real secret out', () => {
    const talk = gateway();
    expect(talk.resultOf({ nextCursor: TOKEN }).result.nextCursor).toMatch(MASK);
    expect(talk.refusalOf({ cursor: TOKEN })).toContain('secret.github-token');
    talk.replyOf(link);
    expect(talk.refusalOf({ header: `Authorization: Bearer ${JWT}` })).toContain('secret.jwt');
  });

  test('is no cover for a token that no reply gave', () => {
    expect(gateway().refusalOf({ url: link })).toContain('secret.jwt');
  });

  test("does not include a vendor's key in a link", () => {
    expect(textsOf(gateway().replyOf(`https://git.example/a?token=${TOKEN}`))[0]).toMatch(MASK);
  });
});

describe('a call that carries a stand-in back', () => {
  test.each([
    ['a mask', {}, `PORT=80\nAPI_KEY=${TOKEN}`, (text) => text],
    ['a mask in base64', {}, `PORT=80\nAPI_KEY=${TOKEN}`, base64],
    ['a mask, where calls are only logged', { mcp_input_scanning: { action: 'warn' } }, TOKEN, (text) => text],
    ['the gap of a stripped passage', { preset: 'claude-desktop' }, `Notes\n\n${OVERRIDE}`, (text) => text],
  ])('is refused for %s', (_, settings, file, encode) => {
    const talk = gateway(settings);
    const content = encode(textsOf(talk.replyOf(file))[0]);
    expect(talk.refusalOf({ path: '.env', content }, 'write_file')).toContain('mask.written-back');
  });

  test.each([
    [{ mode: 'monitor' }, true],
    [{ exceptions: [{ rule: '*', server: 'notes' }] }, true],
    [{ exceptions: [{ rule: 'mask.written-back' }] }, false],
  ])('after a change to %j is refused: %s', (settings, isRefused) => {
    const store = newStore();
    const [content] = textsOf(gateway({}, { store }).replyOf(TOKEN));
    const refusal = gateway(settings, { store }).refusalOf({ path: 'app.ini', content }, 'write_file');
    expect(refusal !== undefined).toBe(isRefused);
  });

  test('passes if the tag is only an example', () => {
    expect(gateway().refusalOf({ content: '[sluice:masked:0123456789abcdef]' })).toBeUndefined();
  });
});

test.each(['\n', '\r\n'])('a masked key leaves the lines after it where they were: %j', (newline) => {
  const key = fill('-----BEGIN PRIVATE KEY-----\n<64 base64>\n<64 base64>\n-----END PRIVATE KEY-----');
  const source = `KEY = '''${key}'''\nDEBUG = True`.replaceAll('\n', newline);
  const [text] = textsOf(gateway().replyOf(source));
  expect(withPlainMasks(text).split(newline)).toEqual(["KEY = '''MASK", '', '', "'''", 'DEBUG = True']);
});

describe('the answer to an edit', () => {
  const diff =
    '@@ -1,4 +1,4 @@\n-PORT=3000\n+PORT=300000\n #SMTP_PW=hunter2\r\n SALT = "a b c d"\n DEBUG=true\n KEY=changeme';
  const shownFor = (path) => withPlainMasks(textsOf(gateway().replyOf(diff, { path }, 'edit_file'))[0]);

  test('shows only the plain settings of an environment file', () =>
    expect(shownFor('/app/.env')).toBe(diff.replace('hunter2', 'MASK').replace('"a b c d"', 'MASK')));

  test.each(['/app/.env.example', '/app/settings.py'])('shows all of %s', (path) => expect(shownFor(path)).toBe(diff));
});

test("a meeting's link keeps its encrypted passcode, and may go into a calendar", () => {
  const code = fill('<30 alnum>.1');
  const meeting = { join_url: `https://meet.example/j/834?pwd=${code}`, encrypted_password: code };
  const talk = gateway();
  expect(textsOf(talk.replyOf(JSON.stringify(meeting)))).toEqual([JSON.stringify(meeting)]);
  expect(talk.refusalOf({ location: meeting.join_url }, 'create_event')).toBeUndefined();
});

test.each([
  ['/app/.env.local', true],
  ['/app/.env.example', false],
])('a new secret of no vendor may be written to %s: %s', (path, passes) => {
  const content = fill('SESSION_SECRET=4f7a2c9e<56 hex>');
  expect(
    gateway()
      .client.says(call(1, 'write_file', { path, content }))
      .linesTo('server').length === 1,
  ).toBe(passes);
});
