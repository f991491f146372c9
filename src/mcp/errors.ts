import type { Envelope, Side } from './envelope.ts';

/** Outside the range that JSON-RPC and MCP reserve, so no client takes it for a lost connection. */
export const REFUSED = -31403;
export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const INTERNAL_ERROR = -32603;

export function messageLine(message: object): Buffer {
  return Buffer.from(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
}

export function errorMessage(id: string | undefined, code: number, message: string): Buffer {
  return Buffer.from(`{"jsonrpc":"2.0","id":${id ?? 'null'},"error":${JSON.stringify({ code, message })}}\n`);
}

export interface Words {
  readonly reason: string;
  readonly advice: string;
  /** Whether an approval would let a retry through. */
  readonly isPending?: boolean;
}

export function refusalText(from: Side, kind: Envelope['kind'], { reason, advice, isPending }: Words): string {
  const outcome =
    kind === 'request'
      ? `Sluice blocked this request: ${reason}. The ${from === 'client' ? 'server' : 'client'} never saw it.`
      : `Sluice withheld the reply: ${reason}. The call did run, so ${isPending ? 'repeat it only if that is harmless' : 'it must not be repeated'}.`;
  return `${outcome} ${advice}`.trimEnd();
}
