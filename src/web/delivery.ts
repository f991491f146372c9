import type { ServerResponse } from 'node:http';
import { pipeline as chain, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { type Content, responseEvent, type WebCall } from '../guard/web/events.ts';
import { isPackageDownload } from '../guard/web/traffic.ts';
import type { HeldBody } from './bodies.ts';
import { codecsOf } from './encodings.ts';
import { eventsIn, eventText, separatorFor } from './event-stream.ts';
import { Refusal } from './failure.ts';
import { type Gate, Unreadable } from './gate.ts';
import { mediaTypeOf, responseHeaders, tellingHeaders, withoutEncoding } from './headers.ts';
import { readText, responseContent } from './response-text.ts';
import type { Answer } from './upstream.ts';

const FOR_PROGRAMS = /[/-](?:javascript|ecmascript|css|wasm)$|\/x-git-/;

/** Hands an origin's response to the client unchanged, once it has passed. */
export class Delivery {
  private readonly type: string;

  constructor(
    private readonly gate: Gate,
    private readonly call: WebCall,
    private readonly answer: Answer,
    private readonly body: HeldBody,
    private readonly response: ServerResponse,
  ) {
    this.type = mediaTypeOf(answer.headers);
  }

  async run(): Promise<void> {
    const { gate, call, answer, body, response } = this;
    const separator = separatorFor(this.type);
    let content: Content | undefined;
    try {
      // Nothing in a model's answer is judged, so none of it need wait.
      if (!call.web.isConversation) {
        if (separator) return await this.sendEvents(separator, codecsOf(answer.headers));
        content = responseContent(await readText(body, answer.headers), this.type);
      }
    } catch (error) {
      gate.passUnread(error, call.subject, 'reply');
    }
    await this.judge(tellingHeaders(answer.headers), content);
    response.writeHead(answer.status, answer.statusText, responseHeaders(answer.rawHeaders));
    if (body.isComplete) response.end(body.held());
    else await this.send(body.stream());
  }

  private judge(fields: object, content?: Content): Promise<unknown> {
    const isForPrograms = FOR_PROGRAMS.test(this.type) || isPackageDownload(this.call.web);
    return this.gate.pass(responseEvent(this.call, fields, content, { isForPrograms }), this.response);
  }

  /** Compressed bytes cannot be cut where an event ends, so a stream goes on decompressed. */
  private async sendEvents(separator: RegExp, codecs: ReturnType<typeof codecsOf>): Promise<void> {
    const { answer, body, response } = this;
    await this.judge(tellingHeaders(answer.headers));
    response.writeHead(answer.status, answer.statusText, withoutEncoding(responseHeaders(answer.rawHeaders)));
    const chunks = codecs.reduce<AsyncIterable<Buffer>>(
      (packed, codec) => chain(Readable.from(packed), codec.stream(), () => {}),
      body.stream(),
    );
    await this.send(this.judged(eventsIn(chunks, separator, body.limits.max_message_bytes)));
  }

  private async *judged(events: AsyncIterable<Buffer>): AsyncGenerator<Buffer | string> {
    const isSse = this.type === 'text/event-stream';
    try {
      for await (const event of events) {
        await this.judge({}, isSse ? eventText(event) : event);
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
    this.response.flushHeaders();
    return pipeline(chunks, this.response);
  }
}
