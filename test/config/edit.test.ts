import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { addExceptions } from '../../src/config/edit.ts';
import { withExceptions } from '../../src/config/edit-text.ts';
import { defaultConfigFile, loadConfig } from '../../src/config/load.ts';
import { parseConfig } from '../../src/config/parse.ts';
import { configTemplate } from '../../src/config/template.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { runs } from '../support/runs.ts';

const NEW = { rule: 'new' };

async function edited(text, exceptions = [NEW]) {
  const file = fileWith(text);
  await addExceptions(file, exceptions);
  return readFileSync(file, 'utf8');
}

// « and » enclose what is added.
const LAYOUTS = {
  'no list': '# mine\nmode:   monitor # for now\n\n# the end\n«exceptions:\n  - {rule: new}\n»',
  'no last newline': 'version: 1«\nexceptions:\n  - {rule: new}»',
  'document markers': '---\nversion: 1\n«exceptions:\n  - {rule: new}\n»...\n',
  'an indented file': '  version: 1\n«  exceptions:\n    - {rule: new}\n»',
  'an empty key': 'exceptions:«\n  - {rule: new}»\nmode: monitor\n',
  'an empty key with comments': 'exceptions: # none«\n  - {rule: new}»\n#  - {rule: old}\nmode: monitor\n',
  'an empty key at the very end': 'version: 1\nexceptions:«\n  - {rule: new}»',
  'a block list': 'exceptions:\n    - {rule: old} # why«\n    - {rule: new}»\n\n# next\nmode: monitor\n',
  'a list at the margin': 'Exceptions:\n- rule: old\n  tool: read # why«\n- {rule: new}»\n  # more\nmode: monitor\n',
  'a list that ends in folded text':
    'exceptions:\n  - rule: old\n    reason: >\n      long\n«  - {rule: new}\n»mode: monitor\n',
  'a list that ends in an empty key': 'exceptions:\n  - rule: old\n    reason:«\n  - {rule: new}»\nmode: monitor\n',
  'a flow list': 'exceptions: [ {rule: old}«, {rule: new}» ] # why\n',
  'a flow list of lines': 'exceptions: [\n  {rule: old}«,» # why«\n  {rule: new}»\n]\n',
  'a flow list with a last comma': 'exceptions: [\n  {rule: old}, # why«\n  {rule: new},»\n]\n',
  'a flow list with only a comment': 'exceptions: [«{rule: new}» # none\n  ]\n',
  'JSON on one line': '{"version":1«, "exceptions": [{"rule": "new"}]»}',
  'JSON with no list': '{\n\t"dlp": {\n\t\t"packs": []\n\t}«,\n\t"exceptions": [{"rule": "new"}]»\n}\n',
  'JSON with an empty list': '{\n  "exceptions": [«{"rule": "new"}»]\n}\n',
  'JSON with a list': '{\n  "exceptions": [\n    {\n      "rule": "old"\n    }«,\n    {"rule": "new"}»\n  ]\n}\n',
};

describe.each([
  ['LF', (text) => text],
  ['CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['CR', (text) => text.replaceAll('\n', '\r')],
])('with %s, an edit only inserts', (_, saved) => {
  test.each(Object.entries(LAYOUTS))('into %s', async (_name, layout) => {
    const hasLines = layout.replace(/«.*?»/gs, '').includes('\n');
    const marked = hasLines ? saved(layout) : layout;
    expect(await edited(marked.replace(/«.*?»/gs, ''))).toBe(marked.replace(/[«»]/g, ''));
  });
});

test.each(['[]', 'null', '~'])('%s gives way to a list', async (empty) => {
  expect(await edited(`exceptions: ${empty} # none\nversion: 1\n`)).toBe(
    'exceptions: # none\n  - {rule: new}\nversion: 1\n',
  );
});

test('a null in JSON gives way to a list', async () => {
  expect(JSON.parse(await edited('{"exceptions": null, "version": 1}'))).toEqual({ exceptions: [NEW], version: 1 });
});

test('any name reads back as it was, and stays on one line', () => {
  const name = fc.oneof(
    fc.string({ unit: 'binary', minLength: 1 }),
    fc.constantFrom('null', '007', 'a: b', '#', '\n- x'),
  );
  fc.assert(
    fc.property(name, (tool) => {
      const text = withExceptions('version: 1\n', [{ rule: 'new', tool }]);
      expect(parseConfig(text, '').exceptions).toEqual([{ rule: 'new', tool }]);
      expect(text.split(/[\n\r\u0085\u2028]/)).toHaveLength(4);
    }),
    runs(100),
  );
});

test('a second edit changes nothing, whatever its reason', async () => {
  const file = fileWith('version: 1\n');
  expect(await addExceptions(file, [NEW, NEW])).toEqual([NEW]);
  const { ino } = statSync(file);
  expect(await addExceptions(file, [{ ...NEW, reason: 'again' }])).toEqual([]);
  expect(statSync(file).ino).toBe(ino);
});

test('a link stays a link, and its file keeps its mode', async () => {
  const file = fileWith('version: 1\n');
  const link = join(folderWith(), 'link.yaml');
  chmodSync(file, 0o640);
  symlinkSync(file, link);
  await addExceptions(link, [NEW]);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(statSync(file).mode & 0o777).toBe(0o640);
  expect((await loadConfig(file)).exceptions).toEqual([NEW]);
  expect(readdirSync(dirname(file))).toEqual(['sluice.yaml']);
});

test('edits at once lose nothing, even as the default config is being made', async () => {
  vi.stubEnv('SLUICE_HOME', join(folderWith(), 'new'));
  const rules = ['a', 'b', 'c', 'd', 'e'];
  await Promise.all(rules.map((rule) => addExceptions(defaultConfigFile(), [{ rule }])));
  const { exceptions, preset } = await loadConfig(defaultConfigFile());
  expect([preset, exceptions.map(({ rule }) => rule).sort()]).toEqual(['claude-code', rules]);
});

test.each([
  ['is wrong', 'mode: loud\n', 'must be one of'],
  ['is not UTF-8', Buffer.from('# caf\xe9\nversion: 1\n', 'latin1'), 'not UTF-8'],
  ['shares the list with another key', 'exceptions: &none []\ndlp: {patterns: *none}\n', '- {rule: new}'],
])('a config that %s is left as it is', async (_, text, problem) => {
  const file = fileWith(text);
  await expect(addExceptions(file, [NEW])).rejects.toThrow(problem);
  expect(readFileSync(file)).toEqual(Buffer.from(text));
});

test('only the default config is ever made', async () => {
  const file = join(folderWith(), 'gone.yaml');
  await expect(addExceptions(file, [NEW])).rejects.toThrow('no such file');
  expect(existsSync(file)).toBe(false);
});

test.each(['\n', '\r\n'])(
  "a generated config's own example still works after an exception is added: %j",
  async (end) => {
    const text = await edited(configTemplate('generic-agent').replaceAll('\n', end));
    const uncommented = text.replace(/^#(?=exceptions:| {2}- \{rule)/gm, '');
    expect((await loadConfig(fileWith(text))).exceptions).toEqual([NEW]);
    expect((await loadConfig(fileWith(uncommented))).exceptions).toMatchObject([{ rule: 'injection.override' }, NEW]);
  },
);
