import { expect, onTestFinished, test } from 'vitest';
import { Guard } from '../../src/guard/guard.ts';
import { requestEvent } from '../../src/guard/web/events.ts';
import { Store } from '../../src/store/store.ts';
import { Batch } from '../../src/web/batch.ts';
import { fakeToken } from '../support/fakes.ts';
import { folderWith } from '../support/folders.ts';
import { configWith } from './support.ts';

function batched() {
  const folder = folderWith();
  const [store, reader] = [new Store(folder), new Store(folder)];
  onTestFinished(() => [store, reader].forEach(({ database }) => void database.close()));
  const batch = new Batch(new Guard(configWith(), { store }));
  const judge = (...paths) =>
    Promise.all(
      paths.map(async (path) => (await batch.judge(requestEvent({ url: `https://a.example/${path}` }))).type),
    );
  return { store, reader, judge };
}

test('requests that arrive together each get their own verdict, once they are on record', async () => {
  const { reader, judge } = batched();
  expect(await judge('a', fakeToken(), 'b')).toEqual(['pass', 'refuse', 'pass']);
  expect(reader.database.row("SELECT count(*) FROM records WHERE kind = 'call'")).toEqual([3]);
});

test('none passes where the store cannot be written', async () => {
  const { store, judge } = batched();
  store.database.open().exec('PRAGMA query_only = ON');
  expect(await judge('a', 'b')).toEqual(['refuse', 'refuse']);
});
