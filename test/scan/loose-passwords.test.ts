import { expect, it } from 'vitest';
import { fill } from '../support/fakes.ts';
import { found } from './scanning.ts';

const [FIRST, SECOND, ID] = [1, 2, 3].map((seed) => fill('k7Q2x9Z4<8 alnum>', seed));

it.each([
  ['CSV with a comma in a quoted cell', `id,note,password\n${ID},"a, b",${FIRST}\n${ID},c,"${SECOND}"\n`],
  ['CRLF', `password\tid\r\n${FIRST}\t${ID}\r\n${SECOND}\t${ID}\r\n`],
  ['Markdown', `| Größe | Password |\n| :-- | --- |\n| ${ID} | ${FIRST} |\n| ü | ${SECOND} |\n\n${ID} | ${ID}x`],
  ['two tables', `password,id\n${FIRST},${ID}\n\nid,password\n${ID},${SECOND}`],
  ['a box', `+--+--+\n| id | password |\n+--+--+\n| ${ID} | ${FIRST} |\n+--+--+\n| ${ID} | ${SECOND} |`],
])('only the column of passwords is taken from %s', (_, text) =>
  expect(found(text, 'secret')).toEqual([FIRST, SECOND]),
);

it.each([
  `The password of the administrator's mailbox is ${FIRST}. Its id is ${ID}.`,
  `Passwort: "${FIRST}", Kennung: ${ID}`,
  `パスワード：${FIRST}です`,
])('only the password is taken from %j', (text) => expect(found(text, 'secret')).toEqual([FIRST]));

it.each([
  `example.com/go-password v0.2.0 h1:${fill('<43 base64>=')}`,
  'password = getS3KmsKeyV2',
  `Username-Password-Authentication ${ID}`,
  `password login ok sub=${ID}`,
  `Password login fails for customer ${ID}`,
  `The password policy's id is ${ID}`,
  `Log in with the password ${ID}`,
  `| field | value |\n|---|---|\n| provider | password |\n| uid | ${ID} |`,
])('nothing is taken from %j', (text) => expect(found(text, 'secret')).toEqual([]));

it('a large table does not crowd out the copy of a named secret', () => {
  const rows = Array.from({ length: 70 }, (_, row) => `${row},${fill('k7Q2x9Z4<8 alnum>', row + 9)}`);
  const text = `id,password\n${rows.join('\n')}\n\nAPI_KEY=${FIRST}\nseen again ${FIRST}`;
  expect(found(text, 'secret').filter((value) => value === FIRST)).toHaveLength(2);
});
