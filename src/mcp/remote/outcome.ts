import { type IncomingHttpHeaders, STATUS_CODES } from 'node:http';
import { ROOT } from '../../json/document.ts';
import { JsonError, tryReadJson } from '../../json/reader.ts';
import { applySplices, type Splice } from '../../json/splice.ts';
import { isFailedResult } from '../envelope.ts';
import { errorMessage, INTERNAL_ERROR } from '../errors.ts';
import { DEEPEST } from '../glance.ts';

/** How an HTTP request ended. */
export interface Outcome {
  /** 0 where no response came. */
  status: number;
  headers: IncomingHttpHeaders;
  isStream: boolean;
  /** The whole body, unless it was blank or an event stream. */
  line?: Buffer;
  /** What went wrong, where the status does not say it. */
  failure?: string;
  exceeded?: 'message' | 'buffer';
  /** Set where the request left, and no response came. */
  wasSent?: boolean;
}

interface RpcError {
  readonly code: number;
  readonly message: string;
  readonly source: string;
  readonly hasId: boolean;
}

// As the SDKs put it, or with no words at all. A tool may have sessions and missing things of its own.
const SURELY_FORGOTTEN =
  /(?:^|[:"] ?)(?:(?:mcp )?session (?:not found|expired)|(?:invalid or expired|no valid) session|server not initialized)|^\W*(?:not found\W*)?$/i;
const PASSING_STATUSES = [0, 408, 429, 502, 503, 504];
const LONGEST_EXCERPT = 200;
const MOST_EXCERPTED_BYTES = 4096;

export const isSuccess = ({ status }: Outcome) => status >= 200 && status < 300;

/** Whether a gateway or the network failed in a way that is often over in a moment. */
export const isPassing = ({ status }: { status: number }) => PASSING_STATUSES.includes(status);

export const failed = (failure: string): Outcome => ({ status: 0, headers: {}, isStream: false, failure });

export function rpcErrorIn(line: Buffer | undefined): RpcError | undefined {
  const document = line && tryReadJson(line);
  if (!document || document instanceof JsonError) return undefined;
  const [error, id] = [document.member(ROOT, 'error'), document.member(ROOT, 'id')];
  const [code, message] = [document.member(error, 'code'), document.string(document.member(error, 'message'))];
  const isRpc = document.member(ROOT, 'jsonrpc') !== undefined;
  if (!isRpc || error === undefined || code === undefined || message === undefined || document.type(code) !== 'number')
    return undefined;
  const hasId = id !== undefined && document.type(id) !== 'null';
  return { code: Number(document.raw(code)), message, source: document.raw(error), hasId };
}

/** Whether the server seems to have turned a request away because it has forgotten the session. Many say so with 400, not 404. */
export function isExpiry({ status, line }: Outcome): boolean {
  if (status !== 400 && status !== 404) return false;
  const error = rpcErrorIn(line);
  // An error with an id may be the call's own, and then the call ran.
  if (error?.hasId) return (status === 404 ? /session/i : /^Bad Request: .*session/i).test(error.message);
  return status === 404 || /session|not initialized|no transport/i.test(startOf(line));
}

export const isSureExpiry = ({ line }: Outcome) => SURELY_FORGOTTEN.test(startOf(line));

const startOf = (line: Buffer | undefined) => line?.toString('latin1', 0, MOST_EXCERPTED_BYTES) ?? '';

/** `hide` takes the user's credentials out of what the server said. */
export function describe(outcome: Outcome, hide: (text: string) => string): string {
  const { status, headers, line, failure, isStream } = outcome;
  if (failure) return hide(failure);
  const type = String(headers['content-type'] ?? '').split(';')[0];
  const answered = `it answered HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  if (isStream) return 'its stream ended before the answer';
  if (isSuccess(outcome))
    return `${answered} with ${line ? `a body (${type.slice(0, 40) || 'untyped'}) that is no answer` : 'an empty body'}`;
  const text =
    line && line.length <= MOST_EXCERPTED_BYTES && !type.includes('html')
      ? hide(withPlainSigns(line.toString())).trim()
      : '';
  // Part of a text could hold part of a secret, which no rule would know.
  return text.length <= LONGEST_EXCERPT && !answered.endsWith(text) ? `${answered}: ${text}` : answered;
}

// Some encoders escape the `+`, `/` and `=` of a key that they quote.
const withPlainSigns = (text: string) =>
  text.replace(/\\(?:u00(?:2[bf]|3d)|\/)/gi, (sign) => JSON.parse(`"${sign.toLowerCase()}"`));

/** The one answer to a request that had none: the server's own error if it gave one, or else the cause. */
export function errorFor(id: string, host: string, outcome: Outcome, hide: (text: string) => string): Buffer {
  const error = outcome.failure ? undefined : rpcErrorIn(outcome.line);
  if (error) return withoutCredentials(Buffer.from(`{"jsonrpc":"2.0","id":${id},"error":${error.source}}\n`), hide);
  const mayHaveRun = isSuccess(outcome) || outcome.status >= 500 || outcome.wasSent;
  const sentences = [
    `Sluice got no answer from ${host}: ${describe(outcome, hide)}.`,
    mayHaveRun && 'The request may have run, and was not sent again.',
    adviceOn(outcome),
  ];
  return errorMessage(id, INTERNAL_ERROR, sentences.filter(Boolean).join(' '));
}

/** A line, with the user's credentials taken out of each error, failed result and log entry, and by `hideTokens` out of other results. */
export function withoutCredentials(line: Buffer, hide: (text: string) => string, hideTokens = hide): Buffer {
  const document = tryReadJson(line, DEEPEST);
  if (document instanceof JsonError) return line;
  const splices: Splice[] = [];
  for (const message of document.type(ROOT) === 'array' ? document.items(ROOT) : [ROOT]) {
    const result = document.member(message, 'result');
    const isLog = document.string(document.member(message, 'method')) === 'notifications/message';
    const body = result ?? document.member(message, isLog ? 'params' : 'error');
    if (body === undefined) continue;
    const hideHere = result === undefined || isFailedResult(document, result) ? hide : hideTokens;
    for (let node = body; node < document.after(body); node++) {
      const said = document.string(node) ?? '';
      const hidden = hideHere(said);
      if (hidden !== said) splices.push({ ...document.sourceSpan(node), text: JSON.stringify(hidden) });
    }
  }
  return splices.length > 0 ? applySplices(line, splices) : line;
}

function adviceOn(outcome: Outcome): string | undefined {
  const { status, headers } = outcome;
  const wait = /^\d{1,6}$/.exec(headers['retry-after'] ?? '');
  if (wait) return `It asks for a wait of ${wait} seconds.`;
  const until = Date.parse(headers['retry-after'] ?? '');
  if (until) return `It asks for a wait until ${new Date(until).toUTCString()}.`;
  if (status >= 300 && status < 400) return "If that is the server's address, it belongs after --upstream.";
  if (status === 403) return 'Check that your login or key has access to it.';
  const isWebPage = isSuccess(outcome) && /html/i.test(headers['content-type'] ?? '');
  if (isWebPage || status === 404 || status === 405)
    return "Check that --upstream has the server's whole URL, which often ends in /mcp or /sse.";
  return undefined;
}
