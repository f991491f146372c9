import zlib, { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Flow, Stopper } from '../../src/mcp/remote/stopper.ts';
import { Transfer } from '../../src/mcp/remote/transfer.ts';

const STREAM = Buffer.from('\ufeffdata: {"a":"\ufeffé"}\r\n\r\ndata: {"b":\r\ndata: 2}\r\r');
const LINES = ['{"a":"\ufeffé"}\n', '{"b":\t2}\n'];

async function read(chunks, { coding, error } = {}) {
  const lines = [];
  const budget = { used: 0, limits: () => ({ max_message_bytes: 1000, max_buffered_bytes: 1000 }) };
  const receiver = { event: (_type, line) => lines.push(String(line)), retry() {} };
  const controller = { abort() {}, pause() {}, resume() {} };
  const { failure } = await new Promise((resolve) => {
    const transfer = new Transfer(new Stopper(new Flow()), receiver, budget, resolve);
    transfer.onRequestStart(controller);
    transfer.onResponseStart(controller, 200, { 'content-type': 'text/event-stream', 'content-encoding': coding });
    for (const chunk of chunks) transfer.onResponseData(controller, chunk);
    if (error) transfer.onResponseError(controller, error);
    else transfer.onResponseEnd();
  });
  return { lines, failure, used: budget.used };
}

test('a stream gives the same events however it is cut, its byte order mark too', async () => {
  const cuts = fc.array(fc.nat(STREAM.length), { maxLength: 60, size: 'max' });
  await fc.assert(
    fc.asyncProperty(cuts, async (places) => {
      const ends = [...places.toSorted((a, b) => a - b), STREAM.length];
      const chunks = ends.map((end, index) => STREAM.subarray(ends[index - 1] ?? 0, end));
      expect(await read(chunks)).toEqual({ lines: LINES, used: 0 });
    }),
  );
});

test.for([
  ['gzip', gzipSync(STREAM, { finishFlush: constants.Z_SYNC_FLUSH })],
  ['br', brotliCompressSync(STREAM, { finishFlush: constants.BROTLI_OPERATION_FLUSH })],
])('what came in %s before the connection broke is delivered', async ([coding, packed]) => {
  expect(await read([packed], { coding, error: new Error('reset') })).toEqual({
    lines: LINES,
    failure: 'the connection broke (reset)',
    used: 0,
  });
});

// One frame of one raw block, which Node 20 could not make. `isLast` is false in a stream that has more to come.
const zstdFrame = (isLast) =>
  Buffer.concat([
    Buffer.from('28b52ffd0000', 'hex'),
    Buffer.from(Uint32Array.of((STREAM.length << 3) | isLast).buffer, 0, 3),
    STREAM,
  ]);

test.for([
  ['ends', true, undefined],
  ['breaks', false, new Error('reset')],
])('a zstd stream that %s is read where Node can, and else named as the cause', async ([_, isLast, error]) => {
  const bytes = [...zstdFrame(isLast)].map((byte) => Buffer.of(byte));
  expect(await read(bytes, { coding: 'zstd', error })).toEqual(
    zlib.createZstdDecompress
      ? { lines: LINES, failure: error && 'the connection broke (reset)', used: 0 }
      : { lines: [], failure: expect.stringContaining('zstd, which needs Node 22.15'), used: 0 },
  );
});
