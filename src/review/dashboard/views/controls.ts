import { type Content, type Html, html } from '../../page/html.ts';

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
