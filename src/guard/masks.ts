import { applySplices, type Splice } from '../json/splice.ts';
import type { Span } from '../json/text.ts';
import type { CheckContext } from './checks/check.ts';
import type { Finding } from './findings.ts';

const LINE_BREAKS = /\s|\\[nr]/g;

/** What goes in place of a secret at a span of one string, so that whatever format the string has stays valid. */
export function maskOf(text: Buffer, span: Span, findings: readonly Finding[], context: CheckContext): Splice {
  const isBase64 = findings[0].via.find((disguise) => disguise !== 'escapes') === 'base64';
  const secret = text.subarray(span.start, span.end);
  const mask =
    (isBase64 && maskedInsideBase64(text, span, findings, context)) || context.tags.standIn('masked', secret);
  // The lines after it keep their numbers, by which the agent may edit them.
  const breaks = secret.toString('latin1').match(/\r?\n/g)?.join('') ?? '';
  return { ...span, text: isBareNumber(text, span) ? `"${mask}"` : mask + breaks };
}

function isBareNumber(text: Buffer, { start, end }: Span): boolean {
  const around = (from: number, to: number) => text.toString('latin1', Math.max(0, from), to);
  return (
    /^\d+$/.test(around(start, end)) && /":\s?$/.test(around(start - 3, start)) && /^[\s,}]/.test(around(end, end + 1))
  );
}

/** An encoded file keeps the rest of its content, and stays in its own kind of base64. */
function maskedInsideBase64(
  text: Buffer,
  { start, end }: Span,
  findings: readonly Finding[],
  { scanner, tags }: CheckContext,
): string | undefined {
  const encoded = text.toString('latin1', start, end).replace(LINE_BREAKS, '');
  const alphabet = /[-_]/.test(encoded) ? 'base64url' : 'base64';
  const file = Buffer.from(encoded, alphabet);
  // Node's decoder passes over what it cannot read, and that would be lost.
  if (file.toString(alphabet).replace(/=+$/, '') !== encoded.replace(/=+$/, '')) return undefined;
  const rules = new Set(findings.map(({ rule }) => rule));
  const secrets = scanner.scan(file, ({ id }) => rules.has(id));
  if (secrets.length === 0) return undefined;
  const masks = secrets.map((secret) => ({
    ...secret,
    text: tags.standIn('masked', file.subarray(secret.start, secret.end)),
  }));
  return applySplices(file, masks).toString(alphabet);
}
