import { existsSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Database } from '../../src/store/database.ts';
import { writableFolder } from '../../src/store/folder.ts';
import { MIGRATIONS } from '../../src/store/migrations.ts';
import { Store } from '../../src/store/store.ts';
import { newStore } from '../support/conversation.ts';
import { fileWith, folderWith } from '../support/folders.ts';

const NEXT = 'ALTER TABLE pins ADD COLUMN note TEXT';

function used() {
  const store = newStore();
  store.chain.append({ kind: 'lock' });
  return store.database.file;
}

test('the store is made on first use, for its user alone', () => {
  const { database, folder } = new Store(join(folderWith(), 'new'));
  expect(existsSync(database.file)).toBe(false);
  database.open();
  const modes = [folder.path, database.file, `${database.file}-wal`].map((path) => statSync(path).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600]);
});

test('a migration keeps what is stored, and an older Sluice then refuses the store', () => {
  const file = used();
  expect(
    new Database(file, [...MIGRATIONS, NEXT]).row('SELECT count(*), (SELECT count(note) FROM pins) FROM records'),
  ).toEqual([1, 0]);
  expect(() => new Database(file).open()).toThrow(`is from a newer Sluice (format ${MIGRATIONS.length + 1})`);
});

test('a migration that fails changes nothing', () => {
  const file = used();
  expect(() => new Database(file, [...MIGRATIONS, `DELETE FROM records; ${NEXT}; ${NEXT}`]).open()).toThrow(
    'cannot be used',
  );
  expect(new Database(file).row('SELECT count(*) FROM records')).toEqual([1]);
});

test('with no folder to write to, a private temporary one is used, the same each time', () => {
  vi.stubEnv('TMPDIR', folderWith());
  const wanted = join(fileWith(''), 'sluice');
  const { path, problem } = writableFolder(wanted);
  expect(problem).toContain(`cannot write to ${wanted}`);
  expect(statSync(path).mode & 0o777).toBe(0o700);
  expect(writableFolder(wanted).path).toBe(path);
});

test('a temporary folder that others can enter is not used', () => {
  const temporary = folderWith();
  vi.stubEnv('TMPDIR', temporary);
  const open = join(temporary, `sluice-${process.getuid()}`);
  mkdirSync(open, { mode: 0o755 });
  expect(writableFolder(join(fileWith(''), 'sluice')).path).not.toBe(open);
});

test('a record that cannot be read is named, with no crash', () => {
  const { chain, database, audit } = newStore();
  const id = chain.append({ kind: 'lock' });
  database.run(`UPDATE records SET detail = '{x'`);
  expect(() => audit.after(0, 10)).toThrow(`is damaged at record ${id}; \`sluice audit verify\``);
});
