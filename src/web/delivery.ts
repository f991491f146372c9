import type { ServerResponse } from 'node:http';
import { pipeline as chain, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Content } from '../guard/web/content.ts';
import { responseEvent, type WebCall } from '../guard/web/events.ts';
import { isMadeByPage } from '../guard/web/traffic.ts';
import { looksLikeJson } from '../json/reader.ts';
import type { Codec } from '../scan/decode/codecs.ts';
import type { Answer } from './answer.ts';
import { packedText, stringsIn } from './binary.ts';
import { HeldBody } from './bodies.ts';
import { codecsOf } from './compression.ts';
import { eventsIn, eventText, separatorFor } from './event-stream.ts';
import { Refusal, Unreadable } from './failure.ts';
import type { Gate } from './gate.ts';
import { mediaTypeOf, responseHeaders, tellingHead, withoutEncoding } from './headers.ts';
import { type BinaryStart, readText, responseContent } from './response-text.ts';
import type { Route } from './route.ts';

const BEYOND_ASCII = /[^ -~]/;
const FOR_BROWSERS = /[/-](?:javascript|ecmascript|css|wasm)$/;
// Programs and archives hold all sorts of text further in, and breaking off their download helps nobody.
const READ_OF_A_BINARY_TYPE = 64 * 1024;
/** How much of what has been delivered is read again with what follows, since a phrase may lie across the cut. */
const OVERLAP = 256;

/** Hands an origin's response to the client unchanged, once it has passed. */
export class Delivery {
  private readonly gate: Gate;
  private readonly body: HeldBody;
  private readonly type: string;

  constructor(
    { gate, budget }: Route,
    private readonly call: WebCall,
    private readonly answer: Answer,
    private readonly response: ServerResponse,
  ) {
    this.gate = gate;
    this.body = new HeldBody(answer, gate.config.limits, budget);
    this.type = mediaTypeOf(answer.headers);
  }

  async run(): Promise<void> {
    try {
      await this.deliver();
    } finally {
      this.body.release();
    }
  }

  private async deliver(): Promise<void> {
    const { gate, call, answer, body, response } = this;
    const separator = call.web.method === 'HEAD' ? undefined : separatorFor(this.type);
    let read: Buffer | BinaryStart | undefined;
    try {
      // Nothing in a model's answer is judged, so none of it need wait.
      if (!call.web.isConversation) {
        if (separator) return await this.sendEvents(separator, codecsOf(answer.headers));
        read = await readText(body, answer.headers);
      }
    } catch (error) {
      gate.passUnread(error, call.subject, 'reply');
    }
    const packed = read && packedText(body.held(), answer.headers);
    await this.judge(tellingHead(answer, packed), read && responseContent(read, answer.headers));
    this.writeHead(responseHeaders(answer.rawHeaders));
    if (body.isComplete) response.end(body.held());
    else await this.send(read ? this.sifted(body.stream()) : body.stream());
  }

  /** A status text beyond ASCII gives way to the standard one: undici has not kept its bytes. */
  private writeHead(headers: string[]): void {
    const { status, statusText } = this.answer;
    this.response.writeHead(status, BEYOND_ASCII.test(statusText) ? undefined : statusText, headers);
  }

  private judge(fields: object, content?: Content, isForPrograms = this.isForPrograms()): Promise<unknown> {
    return this.gate.pass(responseEvent(this.call, fields, content, { isForPrograms }), this.response);
  }

  /** The origin chooses the type, so that counts only where a page has asked. */
  private isForPrograms(): boolean {
    const { web } = this.call;
    return web.isPackageTraffic || (isMadeByPage(web) && FOR_BROWSERS.test(this.type));
  }

  /** Binary data, whose readable runs are judged as they pass. Else a few odd bytes would hide the text after them. */
  private async *sifted(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let left = this.type === '' || this.type.startsWith('text/') ? Number.POSITIVE_INFINITY : READ_OF_A_BINARY_TYPE;
    let before = Buffer.alloc(0);
    for await (const chunk of chunks) {
      if (left > 0) {
        const bytes = Buffer.concat([before, chunk.subarray(0, left)]);
        await this.judge({}, stringsIn(bytes), true);
        before = bytes.subarray(-OVERLAP);
        left -= chunk.length;
      }
      yield chunk;
    }
  }

  /** Compressed bytes cannot be cut where an event ends, so a stream goes on decompressed. */
  private async sendEvents(separator: RegExp, codecs: readonly Codec[]): Promise<void> {
    const { answer, body } = this;
    await this.judge(tellingHead(answer));
    this.writeHead(withoutEncoding(responseHeaders(answer.rawHeaders)));
    const chunks = codecs.reduce<AsyncIterable<Buffer>>(
      (packed, codec) => chain(Readable.from(packed), codec.stream(), () => {}),
      body.stream(),
    );
    await this.send(this.judged(eventsIn(chunks, separator, body.limits.max_message_bytes)));
  }

  private async *judged(events: AsyncIterable<Buffer>): AsyncGenerator<Buffer | string> {
    const isSse = this.type === 'text/event-stream';
    let before = '';
    try {
      for await (const event of events) {
        const text = before + (isSse ? eventText(event) : event);
        const isJson = !isSse && looksLikeJson(event);
        await this.judge({}, isJson ? event : text);
        before = isJson ? '' : text.slice(-OVERLAP);
        yield event;
      }
    } catch (error) {
      const refusal =
        error instanceof Unreadable ? this.gate.refusalOfUnread(error, this.call.subject, 'reply') : error;
      if (!(refusal instanceof Refusal)) throw error;
      yield isSse ? `event: error\ndata: ${JSON.stringify(refusal)}\n\n` : `${JSON.stringify(refusal)}\n`;
    }
  }

  private send(chunks: AsyncIterable<Buffer | string>): Promise<void> {
    // This sends the headers now, and as the bytes that they are, which `flushHeaders` does not.
    this.response.write(Buffer.alloc(0));
    return pipeline(chunks, this.response);
  }
}
