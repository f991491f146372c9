import { HIDDEN } from '../guard/redactor.ts';
import { withKeysAs } from '../scan/url/keys.ts';

// A login, a parameter that is named like a secret, or a long step of mixed letters and digits. A variable is none.
const CREDENTIAL =
  /(?<=:\/\/)[^\s/@]+(?=@)|(?<=[?&][\w.-]{0,64}(?:token|secret|pass|key|auth|sig|config)[\w.-]{0,64}=)[^&\s$][^&\s]*|(?<=[/=])(?=[a-z_-]{0,64}\d)[\w=-]{24,}/gi;
const PATH_AND_QUERY = /(?<=:\/\/[^\s/?]{1,300})[/?]\S*/g;

export const withoutCredentials = (url: string) =>
  url
    .replace(CREDENTIAL, HIDDEN)
    .replace(PATH_AND_QUERY, (rest) => (rest.includes('${') ? rest : withKeysAs(HIDDEN, rest)));
