import { hash } from 'node:crypto';
import { html as escaped, raw } from 'hono/html';
import { visible } from '../../guard/visible.ts';

export type Html = ReturnType<typeof raw>;
export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** Markup in which every value is text, with its hidden characters written out, unless it was made here. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Html {
  return escaped(strings, ...values.map(shown)) as Html;
}

function shown(value: Content): unknown {
  if (Array.isArray(value)) return value.map(shown);
  if (value instanceof String) return value;
  return value || value === 0 ? visible(String(value)) : '';
}

const GATE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" width="28" height="28" aria-hidden="true"><rect width="32" height="32" rx="8" fill="#0b7285"/><path d="M7 8h18M10 8v8m6-8v8m6-8v8M6 23q2.5-3 5 0t5 0 5 0 5 0" fill="none" stroke="#fff" stroke-width="2.4" stroke-linecap="round"/></svg>`;

export const BRAND = html`<span class="brand">${raw(GATE)}Sluice</span>`;

/** Pages that carry their own style and script. Their policy lets nothing else run or load. */
export function pageMaker(kind: string, style: string, script?: string) {
  const sourceOf = (text: string) => `'sha256-${hash('sha256', text, 'base64')}'`;
  const scripting = script ? `; script-src ${sourceOf(script)}; connect-src 'self'` : '';
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src ${sourceOf(style)}${scripting}`;
  const opening = `<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><meta name="generator" content="Sluice ${kind}">`;
  const page = (title: string, body: Html) =>
    html`${raw(opening)}
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(GATE)}">
<style>${raw(style)}</style>${script && html`<script type="module">${raw(script)}</script>`}
</head><body>${body}</body></html>`.toString();
  return { opening, policy, page };
}
