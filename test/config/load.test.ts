import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { findConfigFile, loadConfig, watchConfig } from '../../src/config/load.ts';
import { presetNamed } from '../../src/config/presets.ts';
import { fileWith, folderWith } from '../support/folders.ts';

describe('loading', () => {
  const TEXT = 'version: 1\npreset: strict\nexceptions:\n  - rule: a\n    reason: café\nlimits:\n  max_depth: 9\n';

  test.each([
    ['plain text', TEXT],
    ['a byte order mark', `\ufeff${TEXT}`],
    ['CRLF', TEXT.replaceAll('\n', '\r\n')],
    ['CR alone', TEXT.replaceAll('\n', '\r')],
    ['a document marker', `---\n${TEXT}`],
    ['no last line end', TEXT.trimEnd()],
  ])('%s gives the settings laid over their preset', async (_form, text) => {
    const { config } = presetNamed('strict');
    expect(await loadConfig(fileWith(text))).toEqual({
      ...config,
      file: expect.stringContaining('sluice.yaml'),
      exceptions: [{ rule: 'a', reason: 'café' }],
      limits: { ...config.limits, max_depth: 9 },
    });
  });

  test.each(['latin1', 'utf16le'])('%s is refused, not guessed at', async (encoding) => {
    await expect(loadConfig(fileWith(Buffer.from(TEXT, encoding)))).rejects.toThrow('save it as UTF-8');
  });

  test('no file, or no preset in it, means claude-code', async () => {
    expect(await loadConfig(undefined)).toEqual(presetNamed('claude-code').config);
    expect(await loadConfig(fileWith('version: 1'))).toMatchObject(presetNamed('claude-code').config);
  });

  test('a named file that is missing is an error', async () => {
    await expect(loadConfig(findConfigFile(join(homedir(), 'gone.yaml')))).rejects.toThrow(/gone.yaml: no such file/);
  });
});

describe('lookup', () => {
  test('goes by --config, SLUICE_CONFIG, SLUICE_HOME and then the home folder', () => {
    const home = folderWith({ '.sluice/sluice.yaml': '', 'other/sluice.yaml': '' });
    vi.stubEnv('HOME', home);
    expect(findConfigFile(undefined)).toBe(join(home, '.sluice/sluice.yaml'));
    vi.stubEnv('SLUICE_HOME', join(home, 'other'));
    expect(findConfigFile(undefined)).toBe(join(home, 'other/sluice.yaml'));
    vi.stubEnv('SLUICE_CONFIG', join(home, 'variable.yaml'));
    expect(findConfigFile(undefined)).toBe(join(home, 'variable.yaml'));
    expect(findConfigFile(join(home, 'option.yaml'))).toBe(join(home, 'option.yaml'));
  });

  test('never takes a file from the working folder unasked', () => {
    const before = process.cwd();
    onTestFinished(() => process.chdir(before));
    process.chdir(folderWith({ 'sluice.yaml': '', '.sluice/sluice.yaml': '', '~/.sluice/sluice.yaml': '' }));
    vi.stubEnv('SLUICE_CONFIG', '');
    for (const home of ['', '~/.sluice']) {
      vi.stubEnv('SLUICE_HOME', home);
      expect(findConfigFile(undefined)).toBeUndefined();
    }
    expect(findConfigFile('sluice.yaml')).toBe(join(process.cwd(), 'sluice.yaml'));
  });

  test('expands a tilde, as no shell does for a client', () => {
    expect(findConfigFile('~/a.yaml')).toBe(join(homedir(), 'a.yaml'));
  });
});

describe('watching', () => {
  function watch(file) {
    const events = [];
    const note = (event) => events.push(event);
    onTestFinished(watchConfig(file, ({ preset }) => note(preset), note));
    return events;
  }

  function replace(file, text) {
    writeFileSync(`${file}.new`, text);
    renameSync(`${file}.new`, file);
  }

  test('reports good edits, bad edits and removal, and carries on after each', async () => {
    const file = fileWith('preset: cursor');
    const events = watch(file);
    replace(file, 'preset: strict');
    await expect.poll(() => events.at(-1)).toBe('strict');
    replace(file, 'prest: audit');
    await expect.poll(() => events.at(-1)).toContain(':1: prest');
    rmSync(file);
    await expect.poll(() => events.at(-1)).toContain('no such file');
    replace(file, 'preset: audit');
    await expect.poll(() => events.at(-1)).toBe('audit');
    expect(events).toHaveLength(4);
  });

  test('waits quietly for a file that does not exist yet', async () => {
    const folder = join(folderWith(), 'later');
    const events = watch(join(folder, 'sluice.yaml'));
    mkdirSync(folder);
    replace(join(folder, 'sluice.yaml'), 'preset: audit');
    await expect.poll(() => events).toEqual(['audit']);
  });
});
