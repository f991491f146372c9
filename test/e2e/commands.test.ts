import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { PRESET_NAMES, presetNamed } from '../../src/config/presets.ts';
import { nativeEngine } from '../../src/regex/engine.ts';
import { fakeToken, OVERRIDE } from '../support/fakes.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { jsonLines, sluice } from '../support/sluice.ts';

const TOKEN = fakeToken();

test('version names the release and the engine in use', async () => {
  const { status, stdout } = await sluice(['version']);
  expect(stdout).toBe(
    `sluice ${manifest.version} (Node ${process.versions.node}, regex engine ${nativeEngine() ? 're2' : 're2js'})\n`,
  );
  expect(status).toBe(0);
});

test('presets lists each one, as text or JSON', async () => {
  expect((await sluice(['presets'])).stdout.match(/^\S+/gm)).toEqual(PRESET_NAMES);
  expect(jsonLines((await sluice(['presets', '--json'])).stdout)).toEqual(
    PRESET_NAMES.map((name) => ({ name, ...presetNamed(name) })),
  );
});

describe('help', () => {
  test('names every command', async () => {
    const { status, stdout } = await sluice(['--help']);
    for (const name of ['mcp', 'scan', 'presets', 'generate', 'check', 'version'])
      expect(stdout).toContain(`\n  ${name} `);
    expect(status).toBe(0);
  });

  test.each([
    ['mcp --help', /--config.*--mode.*--name.*Examples/s],
    ['mcp proxy --help', /--config.*--mode.*--name.*Examples/s],
    ['help mcp', /--config.*--mode.*--name/s],
    ['scan --help', /--as.*--json.*Examples/s],
    ['generate config --help', /--output.*--force.*--preset/s],
  ])('`%s` shows the options', async (words, options) => {
    expect(await sluice(words.split(' '))).toEqual({ status: 0, stdout: expect.stringMatching(options), stderr: '' });
  });
});

test.each([
  ['', 'Usage: sluice'],
  ['chekc', 'Did you mean check?'],
  ['mcp proxy', "missing required argument 'command'"],
  ['mcp --mode off -- true', 'enforce, monitor'],
  ['mcp --token=hidden -- true', "unknown option '--token'"],
  ['generate config --preset nope', 'claude-code'],
])('the mistake `sluice %s` exits with 2', async (words, hint) => {
  const ending = await sluice(words.split(' ').filter(Boolean));
  expect(ending).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(hint) });
});

describe('generate', () => {
  test('config writes a file that check accepts, and replaces one only when forced', async () => {
    const cwd = folderWith();
    const generate = (...flags) => sluice(['generate', 'config', '-o', 'new/sluice.yaml', ...flags], { cwd });
    const written = () => readFileSync(join(cwd, 'new/sluice.yaml'), 'utf8');

    expect((await generate('--preset', 'strict')).status).toBe(0);
    expect((await sluice(['check', '--config', 'new/sluice.yaml'], { cwd })).stdout).toMatch(
      /is valid\n +preset +strict/,
    );
    expect(await generate()).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
    expect(written()).toContain('preset: strict');
    await generate('--force');
    expect(written()).toBe((await sluice(['generate', 'config'])).stdout);
  });

  test('schema accepts every preset, and rejects mistakes', async () => {
    const validate = new AjvJsonSchemaValidator().getValidator(
      JSON.parse((await sluice(['generate', 'schema'])).stdout),
    );
    for (const name of PRESET_NAMES) expect(validate({ version: 1, ...presetNamed(name).config }).valid).toBe(true);
    expect(validate({ version: '1' }).valid).toBe(true);
    for (const wrong of [{ mdoe: 'monitor' }, { mode: 'off' }, { limits: { max_depth: 1 } }, { exceptions: [{}] }]) {
      expect(validate(wrong).valid).toBe(false);
    }
  });
});

describe('check', () => {
  test('ignores a config in the working folder', async () => {
    const { stdout } = await sluice(['check'], { cwd: folderWith({ 'sluice.yaml': 'mode: monitor' }) });
    expect(stdout).toMatch(/^No config file.*mode +enforce/s);
  });

  test('has nothing to remark on the built-in rules', async () => {
    const config = fileWith('preset: strict\ndlp: {packs: [financial]}');
    expect(await sluice(['check', config])).toMatchObject({ status: 0, stderr: '' });
  });

  test('names the patterns that are slow, or written between slashes', async () => {
    const patterns = Object.entries({ good: 'acme_[0-9]+', slow: '[0-9]{9}', slashed: '/acme_[0-9]+/i' });
    const config = fileWith(JSON.stringify({ dlp: { patterns: patterns.map(([name, regex]) => ({ name, regex })) } }));
    expect((await sluice(['check', config])).stderr).toMatch(
      /^.*custom.slow has no literal.*\n.*custom.slashed matches only text that has its slashes.*\n$/,
    );
  });

  test('warns of an exception that names no rule', async () => {
    const { status, stderr } = await sluice(['check', fileWith('exceptions: [{rule: injection.overide}]')]);
    expect([status, stderr]).toEqual([0, expect.stringContaining('the nearest is "injection.override"')]);
  });

  test('names a mistake, which also keeps a proxy from starting its server', async () => {
    const file = fileWith('version: 1\nmdoe: monitor');
    const failure = {
      status: 2,
      stdout: '',
      stderr: `sluice: ${file}:2: mdoe is not a known key; the nearest is "mode"\n`,
    };
    expect(await sluice(['check'], { env: { SLUICE_CONFIG: file } })).toEqual(failure);
    expect(await sluice(['mcp', '--config', file, '--', 'touch', `${file}.started`])).toEqual(failure);
    expect(existsSync(`${file}.started`)).toBe(false);
  });
});

describe('scan', () => {
  const cwd = folderWith({ 'clean.md': 'Lunch is at noon.\n', 'bad.md': `Lunch is at noon.\n${OVERRIDE}\n` });

  test('reads UTF-16 as the text that it is', async () => {
    const file = fileWith(Buffer.from('\ufeffrm -rf /\r\n', 'utf16le'));
    expect((await sluice(['scan', '--as', 'command', file])).stdout).toContain('policy.mass-deletion');
  });

  test('does not pass mistyped arguments as plain text', async () => {
    const scanned = await sluice(['scan', '--as', 'arguments', fileWith('{"command": "rm -rf /",}')]);
    expect(scanned).toMatchObject({ status: 2, stderr: expect.stringContaining('malformed JSON') });
  });

  test('exits with 0 on a clean file', async () => {
    expect(await sluice(['scan', 'clean.md'], { cwd })).toEqual({
      status: 0,
      stdout: 'clean.md: passes\n',
      stderr: '',
    });
  });

  test('exits with 1 on a finding, shown in its context with no colour', async () => {
    const { status, stdout } = await sluice(['scan', 'bad.md', 'clean.md'], { cwd });
    expect(stdout).toMatch(
      /^bad.md: would be refused\n.*line 2: injection\..*»Ignore all previous.*clean.md: passes\n$/s,
    );
    expect(stdout).not.toContain('\u001b');
    expect(status).toBe(1);
  });

  test('exits with 2 on a file that it cannot read, and scans the rest', async () => {
    const { status, stdout, stderr } = await sluice(['scan', '--json', 'gone.md', 'bad.md'], { cwd });
    expect(jsonLines(stdout)).toMatchObject([{ file: 'bad.md', verdict: 'refuse' }]);
    expect([status, stderr]).toEqual([2, 'sluice: gone.md: no such file or directory\n']);
  });

  test.each([
    ['arguments', JSON.stringify({ query: TOKEN }), 'refuse', 'secret.'],
    ['command', `echo ${TOKEN}`, 'refuse', 'secret.'],
    ['url', `https://files.example/?k=${TOKEN}`, 'refuse', 'secret.'],
    ['tool', JSON.stringify({ name: 'sum', description: OVERRIDE }), 'edit', 'injection.'],
  ])('--as %s judges standard input, and prints no secret', async (kind, input, verdict, rule) => {
    const { status, stdout } = await sluice(['scan', '--as', kind, '--json', '-'], { input });
    expect(JSON.parse(stdout)).toMatchObject({ file: '-', verdict });
    expect(JSON.parse(stdout).findings[0].rule).toContain(rule);
    expect(stdout).not.toContain(TOKEN.slice(4));
    expect(status).toBe(1);
  });

  test("does not repeat a secret that was given in place of a file's name", async () => {
    const { status, stderr } = await sluice(['scan', '--as', 'command', `echo ${TOKEN}`]);
    expect([status, stderr]).toEqual([2, expect.stringContaining('echo [masked ')]);
  });

  test('shows no part of a secret that is split over the blocks of a saved result', async () => {
    const halves = [TOKEN.slice(0, 20), TOKEN.slice(20)];
    const content = ['a b', 'c d', 'e f', ...halves].map((text) => ({ type: 'text', text }));
    const { status, stdout } = await sluice(['scan', '-'], { input: JSON.stringify({ content }) });
    expect([status, halves.filter((half) => stdout.includes(half))]).toEqual([1, []]);
  });

  test('follows the config', async () => {
    const config = fileWith("exceptions: [{rule: '*', server: docs, path: '**/bad.md'}]");
    expect((await sluice(['scan', '--config', config, '--server', 'docs', 'bad.md'], { cwd })).status).toBe(0);
    expect((await sluice(['scan', '--config', config, 'bad.md'], { cwd })).status).toBe(1);
  });
});
