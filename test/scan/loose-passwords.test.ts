import { expect, it } from 'vitest';
import { fill } from '../support/fakes.ts';
import { found } from './scanning.ts';

const [FIRST, SECOND, ID] = [1, 2, 3].map((seed) => fill('k7Q2x9Z4<8 alnum>', seed));

it.each([
  ['CSV with a comma in a quoted cell', `id,note,password\n${ID},"a, b",${FIRST}\n${ID},c,"${SECOND}"\n`],
  ['CRLF', `password\tid\r\n${FIRST}\t${ID}\r\n${SECOND}\t${ID}\r\n`],
  ['Markdown', `| Größe | Password |\n| :-- | --- |\n| ${ID} | ${FIRST} |\n| ü | ${SECOND} |\n\n${ID} | ${ID}x`],
  ['two tables', `password,id\n${FIRST},${ID}\nid,password\n${ID},${SECOND}`],
  ['short rows', `id,user,password\n${ID},ann,${FIRST}\n${ID},bob\n${ID},cy,${SECOND}`],
])('only the column of passwords is taken from %s', (_, text) =>
  expect(found(text, 'secret')).toEqual([FIRST, SECOND]),
);

it.each([
  `The password of the administrator's mailbox is ${FIRST}. Its id is ${ID}.`,
  `Passwort: "${FIRST}", Kennung: ${ID}`,
  `パスワード：${FIRST}です`,
])('only the password is taken from %j', (text) => expect(found(text, 'secret')).toEqual([FIRST]));
