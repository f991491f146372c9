import { hash } from 'node:crypto';

// Servers build these from sets, so their order changes from run to run.
const UNORDERED = new Set(['required', 'enum', 'type']);

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?';
const DATE_OR_VERSION = new RegExp(
  [
    String.raw`\d{4}[-/]\d\d?[-/]\d\d?(?:T\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?)?`,
    String.raw`\d\d?[./]\d\d?[./]\d{4}`,
    String.raw`\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?(?: ?[AP]M)?`,
    String.raw`(?:\d\d?(?:st|nd|rd|th)? )?${MONTH}\.?(?: \d\d?(?:st|nd|rd|th)?)?,? 20\d\d`,
    '(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:day|sday|nesday|rsday|urday)?',
    String.raw`20\d\d`,
    String.raw`(?:v|[Vv]ersion:? v?)\d{1,4}(?:\.\d{1,4}){0,3}(?:-(?:alpha|beta|rc)\.?\d{0,4})?`,
    String.raw`\d{1,4}\.\d{1,4}\.\d{1,4}(?:-(?:alpha|beta|rc)\.?\d{0,4})?`,
  ]
    // Not inside an address, a path or an amount, where other digits mean another destination.
    .map((form) => String.raw`(?<![\w.@/$:-])(?:${form})(?![\w@/]|[.-]\w)`)
    .join('|'),
  'g',
);

/** One text for a definition, whatever the order of its keys. */
export function canonical(definition: string, indent = 0, ofString = (text: string) => text): string {
  const tidy = (key: string, value: unknown): unknown => {
    if (typeof value === 'string') return ofString(value);
    if (Array.isArray(value))
      return UNORDERED.has(key) ? value.toSorted((a, b) => compare(JSON.stringify(a), JSON.stringify(b))) : value;
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => compare(a, b)));
  };
  return JSON.stringify(JSON.parse(definition), tidy, indent);
}

export function fingerprintOf(definition: string): string {
  return hash('sha256', canonical(definition)).slice(0, 20);
}

export function areSame(a: string, b: string): boolean {
  return a === b || canonical(a) === canonical(b);
}

export function differOnlyInDates(a: string, b: string): boolean {
  const undated = (definition: string) => canonical(definition, 0, (text) => text.replace(DATE_OR_VERSION, '\0'));
  return undated(a) === undated(b);
}

const compare = (a: string, b: string) => (a < b ? -1 : Number(a > b));
