import { type Content, type Html, html } from '../../page/html.ts';
import { lines } from '../../page/parts.ts';

const CUT = /… \(\d+ bytes\)"|"…"/;

/** The page's script posts `body` to the action. What `visible` escapes in it is still the same JSON. */
export function button(label: string, action: string, body: object, look = ''): Html {
  return html`<button type="button" class="${look}" data-action="${action}" data-body="${JSON.stringify(body)}">${label}</button>`;
}

/** A row of buttons, and the place where the script says what came of pressing one. */
export function choices(buttons: Content, note?: Content): Html {
  return html`<footer>${buttons}<output tabindex="-1"></output>${note && html`<small>${note}</small>`}</footer>`;
}

/** A view that is one list of cards. The script keeps the children of a `data-live` element up to date. */
export function cardList(heading: string, explanation: Content, cards: readonly Html[], whenEmpty: Html): Html {
  return html`<div class="heading"><h1>${heading}</h1><p>${explanation}</p></div>
<div class="stack" id="cards" data-live>${cards.length > 0 ? cards : whenEmpty}</div>`;
}

/** All that was recorded of a call's arguments, with nothing folded or scrolled out of sight. */
export function argumentList(given: unknown): Content {
  const isObject = typeof given === 'object' && given !== null && !Array.isArray(given);
  const members = isObject ? Object.entries(given) : given === undefined ? [] : [['value', given]];
  if (members.length === 0) return '';
  const rows = members.map(([name, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2);
    return html`<dt>${String(name)}</dt><dd><pre>\n${lines(text)}</pre></dd>`;
  });
  return html`<dl>${rows}</dl>`;
}

export const wasCut = (given: unknown) => CUT.test(JSON.stringify(given) ?? '');
