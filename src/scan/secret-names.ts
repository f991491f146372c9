// The words that name a secret. Each list adds to them as far as a wrong guess is cheap where it is used.

// Stored pins are kept under identities that leave out what follows these, so a new word goes in the other two lists.
const ALWAYS = ['password', 'passwd', 'passphrase', 'secret', 'token', 'credential'];
const KEYS = ['api', 'access', 'private'].flatMap((kind) => [`${kind}key`, `${kind}_key`, `${kind}-key`]);
const OF_HEADERS = ['credentials', 'authorization', 'cookie'];

/** A pattern for what a token is called after that the agent has to hand back. */
export const HANDED_BACK = 'page|paging|pagination|next|continuation|upload|sync|resum\\w+|delta|scroll|skip|progress';

/** Plain literals. Their values are followed from replies to calls. */
export const FOLLOWED_NAMES = [...ALWAYS, ...KEYS, 'passcode', '_pass', 'pwd'];

/** A pattern. Its values are left out of the record. */
export const UNRECORDED_NAME = [
  ...ALWAYS,
  ...KEYS.map((key) => `${key}s?`),
  ...OF_HEADERS,
  'passwords|passcode|secrets|secret[_-]?keys?',
].join('|');

/** A pattern. Its values are no part of a server's identity. */
export const UNSTEADY_NAME = [...ALWAYS, ...OF_HEADERS, '(?<![a-z])pass|pwd|key|auth|bearer|signature'].join('|');
