import { expect, test } from 'vitest';
import { fill } from '../support/fakes.ts';
import { gateway, textsOf } from '../support/guard.ts';
import { judging } from '../web/support.ts';

const jwt = (claims) =>
  fill(`eyJ<33 base64url>.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.<43 base64url>`);
const KEY_ID = fill('AKIA<16 base32>');
const IMAGE = '/1234/5678-screenshot.png';
const fetched = (url) => gateway().refusalOf({ url }, 'fetch');

test.each([
  ['its file', `https://db.example/storage/sign/avatars/my%20photo.png?token=${jwt({ url: 'avatars/my photo.png' })}`],
  ['its host', `https://assets.example/release/1?sp=r&jwt=${jwt({ iss: 'code.example', aud: 'assets.example' })}`],
  [
    'a presigned link',
    `https://images.example${IMAGE}?jwt=${jwt({ path: `${IMAGE}?X-Amz-Credential=${KEY_ID}%2F20270102%2Fs3&X-Amz-Expires=300` })}`,
  ],
])('a pasted link may be fetched if its token names %s', (_what, url) => {
  expect(fetched(url)).toBeUndefined();
  expect(judging().rulesOf(url)).toEqual([]);
  expect(textsOf(gateway().replyOf(`See ${url} for more.`))).toEqual([`See ${url} for more.`]);
});

test.each([
  ['another file', `https://drop.example/upload/a.png?jwt=${jwt({ path: IMAGE })}`],
  ['every file', `https://drop.example/?jwt=${jwt({ path: '/', sub: 'ann' })}`],
  ['another host', `https://drop.example/?jwt=${jwt({ aud: 'assets.example' })}`],
  [
    'a user of the link inside it',
    `https://drop.example/?next=https://app.example/?token=${jwt({ aud: 'app.example', sub: 'ann' })}`,
  ],
  ['nothing that is text', `https://drop.example/?jwt=${jwt({ path: { toString: 1 } })}`],
  ['a user', `https://drop.example/?jwt=${jwt({ sub: 'ann' })}`],
  [
    'its file, and holds another token',
    `https://drop.example${IMAGE}?jwt=${jwt({ path: IMAGE, t: jwt({ sub: 'ann' }) })}`,
  ],
  ['its file, and holds a key', `https://drop.example${IMAGE}?jwt=${jwt({ path: IMAGE, t: fill('ghp_<36 alnum>') })}`],
])('a link is refused if its token names %s', (_what, url) => expect(fetched(url)).toContain('rule secret.'));

test('a login token in a link to its audience is still masked', () => {
  const url = `https://app.example/?access_token=${jwt({ aud: 'app.example' })}`;
  expect(textsOf(gateway().replyOf(url))[0]).toContain('[sluice:masked:');
});
