const REFERENCE = /^(?:<[^<>]*>|\$\{?\w+\}?|\$\(.*\)|\{\{.*\}\}|\{\w*\}|%\w+%|\[[^[\]]*\])$/;
const CROSSED_OUT = /^[\w-]{0,16}?(?:(?:x{4}|X{4}|\*{3}|\.{3})[-_.xX*]*)$/;
const HINT = /^(?:your|my|example|placeholder|redacted|replace|insert|changeme|here|dummy|sample|todo)$/i;
const WORD = /^(?:[A-Za-z]?[a-z]{0,13}|[A-Z]{1,14})\d{0,3}$/;

/** Judged on the whole value: a real secret that merely contains "example" is still a secret. */
export function isPlaceholder(value: string): boolean {
  if (value.length > 200) return false;
  if (REFERENCE.test(value) || CROSSED_OUT.test(value)) return true;
  const words = value.split(/[-_. ]/);
  return words.some((word) => HINT.test(word)) && words.every((word) => WORD.test(word));
}
