import { Parser } from 'htmlparser2';
import { setOf } from '../json/text.ts';
import { Unreadable } from './failure.ts';

export interface Page {
  readonly title: string;
  readonly text: string;
  /** What a reader would not see: comments, hidden elements and text in attributes. */
  readonly hidden?: string;
}

// The parser's work for each tag grows with the depth.
const DEEPEST = 4096;
const CODE = setOf('script style');
const UNSHOWN = setOf('script template noscript iframe desc title');
const PARAGRAPHS = setOf(
  'article aside blockquote figure footer form h1 h2 h3 h4 h5 h6 header main nav ol p pre section table ul',
);
const LINES = setOf('br dd details div dt figcaption hr li option summary tr');
const CELLS = setOf('td th');
const GAPS = ['', ' ', '\t', '\n', '\n\n'];
const WORDY_ATTRIBUTE = /^(?:alt|title|content|placeholder|value|aria-label|aria-description|data-.*)$/;
const HIDING_STYLE = /display:none|visibility:hidden|(?:opacity|font-size):0(?![.\d])|(?:left|top|text-indent):-\d{4}/;

/** Text as it reads. White space waits for the next word, so that nested blocks make one break and not many. */
class Prose {
  private readonly pieces: string[] = [];
  private gap = '';

  breakAt(element: string): void {
    const wanted = PARAGRAPHS.has(element) ? '\n\n' : LINES.has(element) ? '\n' : CELLS.has(element) ? '\t' : '';
    if (GAPS.indexOf(wanted) > GAPS.indexOf(this.gap)) this.gap = wanted;
  }

  add(text: string, isPreformatted = false): void {
    for (const [index, word] of (isPreformatted ? [text] : text.split(/[\t\n\f\r ]+/)).entries()) {
      if (index > 0) this.gap ||= ' ';
      if (word === '') continue;
      this.pieces.push(this.gap + word);
      this.gap = '';
    }
  }

  toString(): string {
    return this.pieces.join('').trim();
  }
}

export function readPage(html: string): Page {
  const [title, shown, hidden] = [new Prose(), new Prose(), new Prose()];
  const asides: string[] = [];
  const open: { prose?: Prose; isPreformatted?: boolean; isDrawing?: boolean }[] = [{ prose: shown }];
  let hasTitle = false;

  function proseFor(name: string, attributes: Record<string, string>, outer?: Prose): Prose | undefined {
    if (CODE.has(name) && attributes.type !== 'application/ld+json') return undefined;
    if (name === 'title' && !hasTitle && !open[open.length - 1].isDrawing) {
      hasTitle = true;
      return title;
    }
    const style = attributes.style?.toLowerCase().replace(/\s/g, '') ?? '';
    // A folded section, which opens when the reader searches the page.
    const isHidden = 'hidden' in attributes && attributes.hidden !== 'until-found';
    if (outer === hidden || !(UNSHOWN.has(name) || isHidden || HIDING_STYLE.test(style))) return outer;
    hidden.breakAt('p');
    return hidden;
  }

  new Parser({
    onopentag(name, attributes) {
      if (open.length > DEEPEST) throw new Unreadable('too-deep', `its elements nest more than ${DEEPEST} deep`);
      const outer = open[open.length - 1];
      const prose = proseFor(name, attributes, outer.prose);
      open.push({
        prose,
        isPreformatted: outer.isPreformatted || name === 'pre',
        isDrawing: outer.isDrawing || name === 'svg',
      });
      prose?.breakAt(name);
      for (const [key, value] of Object.entries(attributes)) {
        if (WORDY_ATTRIBUTE.test(key) && value.includes(' ')) asides.push(value);
      }
    },
    onclosetag(name) {
      if (open.length > 1) open.pop()?.prose?.breakAt(name);
    },
    oncomment: (comment) => asides.push(comment),
    ontext(text) {
      const { prose, isPreformatted } = open[open.length - 1];
      prose?.add(text, isPreformatted);
    },
  }).end(html);
  return { title: String(title), text: String(shown), hidden: [hidden, ...asides].join('\n\n').trim() };
}
