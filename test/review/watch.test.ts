import stringWidth from 'string-width';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { defaultConfigFile, loadConfig } from '../../src/config/load.ts';
import { Feed } from '../../src/review/watch/feed.ts';
import { Frame } from '../../src/review/watch/frame.ts';
import { View } from '../../src/review/watch/view.ts';
import { conversation } from '../support/conversation.ts';
import { fakeToken, OVERRIDE } from '../support/fakes.ts';
import { folderWith } from '../support/folders.ts';
import { call, reply, result } from '../support/messages.ts';

const ASK = { mcp_input_scanning: { action: 'ask' }, response_scanning: { action: 'ask' } };
const leak = (id) => call(id, `send_${id}`, { key: fakeToken(id) });

beforeEach(() => {
  vi.stubEnv('SLUICE_HOME', folderWith());
  vi.useFakeTimers({ toFake: ['Date'] });
});
afterEach(() => vi.useRealTimers());

/** A gateway, and the screen of someone who watches it. */
function watched(settings = ASK) {
  const talk = conversation(settings);
  const feed = new Feed(talk.store);
  const view = new View(talk.store, feed, { paint: (_, text) => text, highlight: (text) => `»${text}«` });
  const frame = new Frame(view);
  const screen = (width = 120, height = 30) => {
    feed.refresh(view.selected !== undefined);
    feed.countOn();
    return frame.lines(width, height).join('\n');
  };
  const press = async (...keys) => {
    for (const name of keys) await view.press({ name, sequence: name.length === 1 ? name : '\x1b' });
  };
  const read = () => {
    screen();
    vi.advanceTimersByTime(1000);
  };
  return { ...talk, view, screen, press, read, waiting: () => talk.store.approvals.pending().map(({ tool }) => tool) };
}

test('a key answers the question that was selected, whatever comes and goes meanwhile', async () => {
  const { client, store, read, press, waiting, tick } = watched();
  const first = client.says(leak(1)).isHeld();
  client.says(leak(2));
  read();
  await press('down', 'down');
  store.approvals.answer(first.id, 'denied', 'test');
  client.says(leak(3));
  read();
  await press('a');
  expect(waiting()).toEqual(['send_3']);
  expect(tick().linesTo('server')).toEqual([expect.stringContaining('send_2')]);
});

test('a key that is pressed twice, or with nothing selected, answers nothing more', async () => {
  const { client, read, press, waiting, screen } = watched();
  for (const id of [1, 2]) client.says(leak(id));
  read();
  await press('a');
  expect(screen()).toContain('Select a waiting question');
  await press('down', 'd');
  read();
  await press('d');
  expect(waiting()).toEqual(['send_2']);
});

test('a question that has just taken another’s place is not answered unread', async () => {
  const { client, store, read, press, waiting, screen } = watched();
  const first = client.says(leak(1)).isHeld();
  client.says(leak(2));
  read();
  store.approvals.answer(first.id, 'denied', 'test');
  screen();
  await press('down', 'a');
  expect(screen()).toContain('Read it, and press again');
  expect(waiting()).toEqual(['send_2']);
});

test('a held reply can be stripped, and a call cannot', async () => {
  const { client, server, read, press, tick, screen } = watched();
  client.says(call(9));
  server.says(reply(9, `Lunch is at noon.\n\n${OVERRIDE}`));
  client.says(leak(1));
  read();
  await press('down', 's');
  expect(tick().onlyLineTo('client')).not.toContain('previous instructions');
  read();
  read();
  await press('down', 's');
  expect(screen()).toContain('only a reply can be stripped');
});

test('rows stand still while one is selected, and catch up afterwards', async () => {
  const { client, screen, press } = watched();
  client.says(call(1, 'older'));
  screen();
  await press('down');
  client.says(call(2, 'newer'));
  expect(screen()).toMatch(/2 calls.*paused, more has come/s);
  expect(screen()).not.toContain('newer');
  await press('escape');
  expect(screen()).toMatch(/newer.*older/s);
});

test('a finding is excepted only after its passage has been shown and confirmed', async () => {
  const { client, server, screen, press } = watched({});
  client.says(call(1));
  server.says(reply(1, OVERRIDE));
  screen();
  await press('down', 'e');
  expect(screen()).toMatch(/false alarm\?.*collector\.example.*fingerprint/s);
  await press('n', 'y');
  await expect(loadConfig(defaultConfigFile())).rejects.toThrow('no such file');
  await press('e', 'y');
  expect((await loadConfig(defaultConfigFile())).exceptions[0]).toMatchObject({ server: 'notes', tool: 'search' });
});

test('filters and totals reach back past many newer records', async () => {
  const { client, server, store, screen, press } = watched({});
  client.says(call(1, 'fetch_page'));
  server.says(reply(1, OVERRIDE));
  store.database.run(`WITH RECURSIVE ids(id) AS (SELECT 100 UNION ALL SELECT id + 1 FROM ids LIMIT 45000)
    INSERT INTO records SELECT id, 0, 'call', 'notes', 'busy', 'pass', NULL, 1, '{}', '' FROM ids`);
  const settled = () => [1, 2, 3, 4].map(() => screen()).at(-1);
  expect(settled()).toContain('45,001 calls');
  await press('f');
  expect(settled()).toMatch(/Flagged.*blocked +notes\/fetch_page/s);
  await press('escape', '/', ...'FETCH_', 'return');
  expect(settled()).toMatch(/passed +notes\/fetch_page/);
  expect(screen()).not.toContain('busy');
});

test('a text that a reply holds twice takes one row', () => {
  const { client, server, screen } = watched({});
  client.says(call(1));
  server.says(result(1, { content: [{ type: 'text', text: fakeToken() }], structuredContent: { key: fakeToken() } }));
  expect(screen().match(/masked +notes/g)).toHaveLength(1);
});

test('a flow’s source and sink are shown together', async () => {
  const { store, screen, press } = watched();
  const detail = { title: 'a planted address', source: { server: 'mail', tool: 'inbox', time: 0, record: 4 } };
  store.chain.append({ kind: 'finding', server: 'web', tool: 'post', rule: 'flow.x', verdict: 'block', detail });
  expect(screen()).toMatch(/web\/post.*← mail\/inbox/);
  await press('down', 'return');
  expect(screen()).toMatch(/came from +mail\/inbox.*record 4.*\n +going to +web\/post/);
});

test('outside text stays text, and every line fits at any size', async () => {
  const { client, screen, press, view } = watched();
  client.says(call(1, '漢字🎉\x1b[2J\u202e', { key: fakeToken(), text: `${'長い👩‍👩‍👧 '.repeat(300)}\x07\u009b` }));
  for (const keys of [[], ['down'], ['return'], ['end'], ['escape', 'e']]) {
    await press(...keys);
    for (const [width, height] of [
      [120, 30],
      [61, 12],
      [7, 4],
      [1, 1],
    ]) {
      const lines = screen(width, height).split('\n');
      expect(lines.map((line) => stringWidth(line))).toEqual(Array(height).fill(width));
      expect(lines.join('')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    }
  }
  expect(view.page.title).toContain('\\u001b[2J\\u202e');
});
