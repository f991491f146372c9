import { expect, test } from 'vitest';
import { LineSplitter } from '../../src/mcp/lines.ts';

function split(text, { size = Infinity, limit = 100_000 } = {}) {
  const events = [];
  const splitter = new LineSplitter(
    {
      line: (bytes) => events.push(bytes.toString()),
      oversize: (head, tail) => events.push({ head: head.toString(), tail: tail?.toString() }),
    },
    () => limit,
  );
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += size) splitter.push(bytes.subarray(at, at + size));
  splitter.end();
  return events;
}

test.each([
  ['keeps characters whole', 'née 東京 🚲\nb\n', ['née 東京 🚲\n', 'b\n']],
  ['splits on line feeds alone', 'a\u2028b\u2029c\u0085d\n', ['a\u2028b\u2029c\u0085d\n']],
  ['drops a byte order mark', '\ufeffa\n\ufeff\n', ['a\n']],
  ['keeps CRLF and skips blank lines', 'a\r\n\r\n \t\n\nb\r\n', ['a\r\n', 'b\r\n']],
  ['ends a last line that has no line feed', 'a\nb', ['a\n', 'b\n']],
  ['leaves no carriage return at which another reader would split', '{\r"a":1\r}\r\n', ['{\t"a":1\t}\r\n']],
])('%s, whatever the size of the chunks', (_name, text, lines) => {
  for (const size of [1, 2, 3, 5, Infinity]) expect(split(text, { size })).toEqual(lines);
});

test('a line may be exactly as long as the limit', () => {
  expect(split('12345\n123456\nok\n', { limit: 5 })).toEqual([
    '12345\n',
    { head: '123456\n', tail: undefined },
    { head: '123456\n', tail: '123456\n' },
    'ok\n',
  ]);
});

test.each([1, 1000, Infinity])('only the ends of an oversize line are kept, in chunks of %d', (size) => {
  const [early, late, next] = split(`start${'x'.repeat(30_000)}end\nnext`, { size, limit: 10_000 });
  expect(early).toEqual({ head: 'start'.padEnd(4096, 'x'), tail: undefined });
  expect(late).toEqual({ head: early.head, tail: 'end\n'.padStart(4096, 'x') });
  expect(next).toBe('next\n');
});
