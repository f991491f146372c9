const REFERENCE = /^(?:<[^<>]*>|\$\{?\w+\}?|\$\(.*\)|\{\{.*\}\}|\{\w*\}|%\w+%|\[[^[\]]*\])$/;
const CROSSED_OUT = /^[\w-]{0,16}?(?:(?:x{4}|X{4}|\*{3}|\.{3})[-_.xX*]*)$/;
const HINT = /^(?:your|my|example|placeholder|redacted|replace|insert|changeme|here|dummy|sample|todo)$/i;
const WORD = /^(?:[A-Za-z]?[a-z]{0,13}|[A-Z]{1,14})\d{0,3}$/;
const CALLS_ITSELF_FAKE = /^[a-z_-]*(?:fake|dummy)[a-z_-]*\d*$/i;
const RESPELT_PASSWORD = /^\w{0,10}!?p[a@4][s$5]{2}w[o0]rd[\d!@#$]{0,6}$/i;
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
