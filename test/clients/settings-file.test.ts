import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyEdit } from '../../src/clients/settings/file.ts';
import { fileWith } from '../support/folders.ts';

function editWhileClientWrites(times) {
  const path = fileWith('{"n":0}', 'settings.json');
  const change = (value) => {
    if (value.n < times) writeFileSync(path, JSON.stringify({ n: value.n + 1 }));
    return { ...value, ours: true };
  };
  return { path, edit: () => applyEdit({ file: { path, dialect: 'json' }, undoes: false, change }) };
}

test('what the client writes between the read and the write is kept', () => {
  const { path, edit } = editWhileClientWrites(2);
  edit();
  expect(readFileSync(path, 'utf8')).toBe('{"n":2,"ours":true}');
  expect(readFileSync(`${path}.bak`, 'utf8')).toBe('{"n":2}');
});

test('a file that never stops changing is left to the client', () => {
  const { path, edit } = editWhileClientWrites(Infinity);
  expect(edit).toThrow('keeps changing');
  expect(readFileSync(path, 'utf8')).not.toContain('ours');
});
