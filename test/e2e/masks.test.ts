import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeToken } from '../support/fakes.ts';
import { folderWith } from '../support/folders.ts';
import { call, lineOf } from '../support/messages.ts';
import { inProject, jsonLines, sluice } from '../support/sluice.ts';

const FILE = `PORT=80\nAPI_KEY=${fakeToken()}\n`;
const FILESYSTEM = inProject('node_modules/@modelcontextprotocol/server-filesystem/dist/index.js');

async function throughNewProxy(folder, home, tool, args) {
  const options = { input: lineOf(call(1, tool, args)), env: { SLUICE_HOME: home } };
  const { stdout, stderr } = await sluice(['mcp', '--', process.execPath, FILESYSTEM, folder], options);
  return { ...jsonLines(stdout)[0], stderr };
}

test('a file read through one proxy cannot lose its secret through another', async () => {
  const folder = folderWith({ 'app.conf': FILE });
  const [path, home] = [join(folder, 'app.conf'), join(folder, 'home')];
  const seen = (await throughNewProxy(folder, home, 'read_text_file', { path })).result.structuredContent.content;
  expect(seen).toMatch(/^PORT=80\nAPI_KEY=\[sluice:masked:\w+\]\n$/);
  expect([statSync(home).mode & 0o777, statSync(join(home, 'mask.key')).mode & 0o777]).toEqual([0o700, 0o600]);

  const { error } = await throughNewProxy(folder, home, 'write_file', { path, content: seen.replace('80', '81') });
  expect(error.message).toContain('mask.written-back');
  await throughNewProxy(folder, home, 'edit_file', { path, edits: [{ oldText: 'PORT=80', newText: 'PORT=81' }] });
  expect(readFileSync(path, 'utf8')).toBe(FILE.replace('80', '81'));
});

test.each(['[sluice:masked]', '[sluice:masked:…]', '[sluice:masked:0123456789abcdef]'])(
  'a mask miscopied as %s is kept out of its own file, and of no other',
  async (mask) => {
    const folder = folderWith({ 'app.conf': FILE });
    const [path, home] = [join(folder, 'app.conf'), join(folder, 'home')];
    const write = (to) => throughNewProxy(folder, home, 'write_file', { path: to, content: `API_KEY=${mask}\n` });
    await throughNewProxy(folder, home, 'read_text_file', { path });
    expect((await write(path)).error.message).toContain('mask.written-back');
    expect((await write('app.conf')).error.message).toContain('mask.written-back');
    const echoed = await throughNewProxy(folder, home, 'run_command', { command: `echo '${mask}' > ${path}` });
    expect(echoed.error.message).toContain('mask.written-back');
    expect(readFileSync(path, 'utf8')).toBe(FILE);
    expect((await write(join(folder, 'notes.md'))).error).toBeUndefined();
  },
);

test('with no folder to keep the key in, secrets are still masked and the log says so', async () => {
  const folder = folderWith({ 'app.conf': FILE });
  const path = join(folder, 'app.conf');
  const { result, stderr } = await throughNewProxy(folder, join(path, 'home'), 'read_text_file', { path });
  expect(result.content[0].text).toContain('[sluice:masked:');
  expect(stderr).toContain('pins and the record will not last');
});
