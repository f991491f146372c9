import { unescape as percentDecoded } from 'node:querystring';
import { textsEncodedIn } from './encoded-text.ts';
import { isUnder } from './hosts.ts';
import { LINK_ISSUERS, SOURCE_IN_LINKS } from './known-sites.ts';

const SHORTEST_TOKEN = 24;
const HEX_BEYOND_A_HASH = /[\da-f]{129}/i;
// A hex digit holds 4 bits, and the threshold is meant for base64's 6.
const HEX_SCALE = 6 / 4;
const FEWEST_WORDS = 6;
const FEWEST_LINES = 3;
const TOKEN = /[\w+/-]{24,}/g;
const LINK = /^(?:https?:\/)?\/[\w.:-]*[/?]/;
const FRAGMENT = /#.*/s;
const HASH_OR_UUID = /^[\da-f_-]+$/i;
// A ULID, or an API's id that starts with its type.
const ID = /^(?:0[\dA-Z]{25}|[a-z]{2,8}_[\dA-Za-z]{16,27})$/;
// Sites encode JSON, markup, queries, links and file names of their own, which may hold words too.
const STRUCTURED =
  /^\s*[[{<(/]|^(?:https?:|(?:select|query)\b)|\w=.{0,256}&|^.{0,255}\.(?:pdf|docx?|xlsx?|pptx?|png|jpe?g|mp[34]|zip)$/i;
const CAPITALISED_WORD = /[A-Z][a-z]{2,}/g;
// A link that carries a server's signature over its other parts.
const SIGNED = /[?&](?:(?:x-\w+-)?signature|sig|hmac)=/i;
// Parameters in which a site encodes what it likes: a place in a list, its own state, or a caption.
const FREE_PARAMETER =
  /(?:cursor|state|marker|continuation|(?:page|next)[_-]?token)\]?$|^(?:code|after|before|next|page|since|start|from|offset|txt64)$/i;
// Parameters that exist to hold a value which a server made up, or packed.
const OPAQUE_PARAMETER =
  /(?:id|ids|token|tok|code|nonce|challenge|verifier|hash|sum|digest|integrity|etag|ticket|session|hint|jwt|braid)\]?$|^(?:saml\w+|utm_\w+|_\w+|ref\w*|si|lz|rlkey|resourcekey|pwd|upn|trk\w*)$/i;
// A playground's link holds the whole program.
const PLAYGROUND = /^\/(?:play|playground|repl)\/?\?/;
// Path steps that a made-up id follows.
const BEFORE_AN_ID =
  /^(?:[a-z]|ipfs|ipns|tx|address|sh|shared?|invit\w+|join|verif\w+|confirm\w*|activat\w+|unsubscribe|click|track|redirect|magic\w*|[\w-]{0,24}(?:reset|password|token)[\w-]{0,24}|sessions?|message-id|files?|folders?|documents?|docs?|forms?|blobs?|attachments?|downloads?|images?|media|assets|static|cache)$/i;
const FILE_NAME =
  /\.(?:[cm]?js|css|map|wasm|woff2?|png|jpe?g|gif|webp|avif|svg|mp[34]|m3u8|ts|pdf|zip|t?gz|xz|whl|nar\w*)$/i;

/** Whether the path or query holds encoded writing, or a token above the threshold where ordinary links have no id. */
export function holdsRandomData(url: string, host: string, threshold: number): boolean {
  const start = url.indexOf('/', url.indexOf('//') + 2);
  const sent = url.slice(start < 0 ? url.indexOf('?') : start).replace(FRAGMENT, '');
  if (sent.length < SHORTEST_TOKEN) return false;
  const isKnown = isUnder(host, LINK_ISSUERS);
  // Their paths name what exists, but a query can fill in somebody's form.
  if (isKnown && !sent.includes('?')) return false;
  const isData = (text: string, mayBeId: () => boolean) =>
    text.length >= SHORTEST_TOKEN &&
    (text.match(TOKEN) ?? []).some(
      (token) => textsEncodedIn(token).some(isWriting) || (!isKnown && isAbove(token, threshold) && !mayBeId()),
    );
  const inLink = (link: string, depth: number, isInSigned: boolean): boolean => {
    const isSigned = isInSigned || SIGNED.test(link);
    const [path] = link.split('?', 1);
    const steps = isKnown ? [] : path.split('/');
    const hasIds = isSigned || FILE_NAME.test(path);
    if (steps.some((step, at) => isData(percentDecoded(step), () => hasIds || followsIdName(steps, at)))) return true;
    return link
      .slice(path.length + 1)
      .split('&')
      .some((pair) => {
        if (pair.length < SHORTEST_TOKEN) return false;
        const [written] = pair.split('=', 1);
        const [name, value] = [written, pair.slice(written.length + 1)].map((part) => percentDecoded(part));
        if (isData(name, () => isSigned)) return true;
        if (FREE_PARAMETER.test(name)) return false;
        const isOpaque = OPAQUE_PARAMETER.test(name);
        // A link to return to is judged as a link.
        if (!isOpaque && depth < 3 && LINK.test(value)) return inLink(value, depth + 1, isSigned);
        return isData(value, () => isSigned || isOpaque);
      });
  };
  return inLink(sent, 0, false) && !PLAYGROUND.test(sent) && !isUnder(host, SOURCE_IN_LINKS);
}

/** Encoded writing has too little entropy to stand out, until it is long. */
const isWriting = (text: string) =>
  !STRUCTURED.test(text) && (text.split(' ').length >= FEWEST_WORDS || text.trim().split('\n').length >= FEWEST_LINES);

function followsIdName(steps: readonly string[], at: number): boolean {
  return steps.slice(Math.max(0, at - 2), at).some((step) => BEFORE_AN_ID.test(step));
}

function isAbove(token: string, threshold: number): boolean {
  if (HASH_OR_UUID.test(token)) {
    return HEX_BEYOND_A_HASH.test(token) && entropyOf(token) * HEX_SCALE > threshold && !textsEncodedIn(token).length;
  }
  if (ID.test(token) || (token.match(CAPITALISED_WORD) ?? []).join('').length > token.length * 0.6) return false;
  // Words joined up have much entropy too, but rarely change between capitals, small letters and digits.
  const words = token.replace(/(?<![a-z\d])(?:[\da-f]{4,128}|[\dA-F]{4,128})(?![a-zA-Z\d])/g, '');
  const changes = words.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d|[A-Z][a-z])|\d(?=[a-zA-Z])/g)?.length ?? 0;
  return words.length >= SHORTEST_TOKEN && changes >= words.length / 5 && entropyOf(token) > threshold;
}

/** Shannon's, in bits a character. */
function entropyOf(token: string): number {
  const counts = new Uint32Array(128);
  for (let at = 0; at < token.length; at++) counts[token.charCodeAt(at)]++;
  return counts.reduce(
    (sum, count) => (count ? sum - (count / token.length) * Math.log2(count / token.length) : sum),
    0,
  );
}
