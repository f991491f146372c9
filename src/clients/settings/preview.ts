import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { parse } from 'jsonc-parser/lib/esm/main.js';
import { HIDDEN, type Redactor } from '../../guard/redactor.ts';
import { UNSTEADY_NAME } from '../../scan/secret-names.ts';
import { withoutCredentials } from '../urls.ts';
import { isObject, mapValues } from '../values.ts';
import { rewrite } from './rewrite.ts';

const HOLDS_SECRETS = /^(?:env|headers)$|token|secret|pass(?:w|phrase|$)|pwd$|key$|credential/i;
const SECRET_FLAG = new RegExp(`^-[\\w-]*(?:${UNSTEADY_NAME}|passw\\w*|auth\\w*|header)$|^-[He]$`, 'i');
const ONLY_A_VARIABLE = /^(?:[\w-]+: )?\$(?:\{\w+:-\$\})?\{(?:\w+:)?\w[\w-]*\}$/;

/** The lines of a diff that is safe to show or paste: besides what the rules find, it hides what only its place gives away. */
export function preview(path: string, before: string, after: string, redactor: Redactor): string[] {
  const [from, to] = [before, after].map((text) => {
    const json = text.replace(/^\ufeff/, '');
    const concealed = json.trim() && rewrite(json, conceal(parse(json), false));
    return redactor.mask(Buffer.from(concealed)).toString();
  });
  const patch = createTwoFilesPatch(path, path, from, to, undefined, undefined, { headerOptions: FILE_HEADERS_ONLY });
  return patch.trimEnd().split(/\r?\n/);
}

function conceal(value: unknown, isSecret: boolean, owner = ''): unknown {
  if (isObject(value)) {
    // A server is no secret for being called `secrets`.
    const holdsSecrets = (key: string) => !/servers$/i.test(owner) && HOLDS_SECRETS.test(key);
    return mapValues(value, (inner, key) => conceal(inner, isSecret || holdsSecrets(key), key));
  }
  if (Array.isArray(value))
    return value.map((item, index) => conceal(item, isSecret || SECRET_FLAG.test(String(value[index - 1]))));
  if (typeof value !== 'string') return isSecret && typeof value === 'number' ? HIDDEN : value;
  if (isSecret) return ONLY_A_VARIABLE.test(value) ? value : HIDDEN;
  const name = /^[\w-]+(?==)/.exec(value)?.[0];
  if (name && SECRET_FLAG.test(`-${name}`)) return `${name}=${HIDDEN}`;
  return value.includes('://') ? withoutCredentials(value) : value;
}
