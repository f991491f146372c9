const REFERENCE = /^(?:<[^<>]*>|\$\{?\w+\}?|\$\(.*\)|\{\{.*\}\}|\{\w*\}|%\w+%|\[[^[\]]*\])$/;
const CROSSED_OUT = /^[\w-]{0,16}?(?:(?:x{4}|X{4}|\*{3}|\.{3})[-_.xX*]*)$/;
const HINT = /^(?:your|my|example|placeholder|redacted|replace|insert|changeme|here|dummy|sample|todo)$/i;
const WORD = /^(?:[A-Za-z]?[a-z]{0,13}|[A-Z]{1,14})\d{0,3}$/;
const CALLS_ITSELF_FAKE = /^[a-z_-]*(?:fake|dummy)[a-z_-]*\d*$/i;
const RESPELT_PASSWORD = /^\w{0,10}!?p[a@4][s$5]{2}w[o0]rd[\d!@#$]{0,6}$/i;
const HASH_OR_COIN =
  /(?:(?:(?<![Uu]n|UN)[Hh]ashed|(?<!UN)HASHED|md5|sha\d{1,3})_?[Pp](?:assword|ASSWORD)\W{1,8}[\w+/]{32,128}={0,2}|checksum\/[\w-]{1,24}\W{1,4}[\da-f]{64}|encrypted_password\W{1,8}[\w.+/-]{24,128}={0,2}|(?<![A-Z])(?:MINT|USD[CT]|SPL|LP|QUOTE|REWARD)_TOKEN\W{1,8}[1-9A-HJ-NP-Za-km-z]{43,44})$/;
const LETTER_OF: Record<string, string> = { 0: 'o', 1: 'i', 3: 'e', 4: 'a', 5: 's', 7: 't', '@': 'a', $: 's' };
const LONGEST_NAME = 32;
const MOST_JUMPS = 20;

/** Judged on the whole value: a real secret that merely contains "example" is still a secret. */
export function isPlaceholder(value: string): boolean {
  if (value.length > 200) return false;
  if (REFERENCE.test(value) || CROSSED_OUT.test(value)) return true;
  const words = value.split(/[-_. ]/);
  return words.some((word) => HINT.test(word)) && words.every((word) => WORD.test(word));
}

/** Whether a value was typed for a test. It says so, or but for its prefix it only counts or repeats. */
export function isMadeUp(value: string): boolean {
  if (value.length > 200) return false;
  if (CALLS_ITSELF_FAKE.test(value) || RESPELT_PASSWORD.test(value)) return true;
  const codes = Buffer.from(value.toLowerCase());
  // Bytes in hex count at every second character.
  return [1, 2].some((stride) => {
    const jumps = codes.filter((code, at) => code !== codes[at - stride] && code !== codes[at - stride] + 1);
    return jumps.length <= Math.min(MOST_JUMPS, codes.length / 3);
  });
}

/** Whether the name before a value, and its shape, make it a hashed or encrypted password, or a coin's public address. */
export const isHashOrCoin = (text: Buffer, start: number, end: number) =>
  HASH_OR_COIN.test(text.toString('latin1', Math.max(0, start - LONGEST_NAME), end));

/** Whether it is words with digits for some of their letters, as people make up a password that has to look strong. */
export function isRespelt(value: string): boolean {
  const plain = value.replace(/(?<=[a-z])[013457@$](?=[a-z])/gi, (sign) => LETTER_OF[sign]);
  // Random small letters and digits read as words too often.
  const startsAWord = /^(?:[A-Z]|[a-z]{3,}[-_])/.test(plain);
  return startsAWord && !/[a-z]/i.test(plain.replace(/[A-Z]?[a-z]{3,}/g, '')) && !isGibberish(plain);
}

/** Whether few of its letters make up words that could be said. */
export function isGibberish(text: string): boolean {
  const words = text.match(/[A-Z]?[a-z]{3,}|[A-Z]{3,}/g)?.filter(canBeSaid) ?? [];
  const letters = text.replace(/[^a-z]/gi, '').length;
  return letters >= 2 && new Set(text).size >= 7 && words.join('').length < 0.6 * letters;
}

const canBeSaid = (word: string) => /[aeiouy]/i.test(word) && !/[^aeiouy]{4}|q[^u]/i.test(word);
