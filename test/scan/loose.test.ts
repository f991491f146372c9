import { expect, it } from 'vitest';
import { fill } from '../support/fakes.ts';
import { base64, found } from './scanning.ts';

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

it.each([
  ['  password: %\n  port: 1', `${FIRST}]<a)`],
  ["define( 'DB_PASSWORD', '%' );", `(${FIRST}&#`],
  ['password=%;Timeout=30;Pooling=true', FIRST],
  ['Password=%;MultipleActiveResultSets=true', FIRST],
  ['password=%&userId=5', FIRST],
  ['<p>\npassword: %</p><p>Next</p>', FIRST],
  ['{"c":"NEO4J_AUTH: \\"neo4j/%\\""}', FIRST],
  ['dsn = "host=db password=% sslmode=on"', FIRST],
  ['{"out":"DB_PASSWORD=%\\nPORT=80\\nHOST=db"}', FIRST],
  [
    `apiVersion: v1\ndata:\n  a: %\n  b: ${base64('administrator')}\nkind: Secret\nmetadata:\n  uid: ${ID}`,
    base64(FIRST),
  ],
  [`INSERT INTO t (id, note, password) VALUES ('${ID}', 'it''s, (ok)', NULL),\n(2, now(), '%');`, FIRST],
])('the whole secret, and no more, is taken from %j', (text, secret) => {
  const taken = found(text.replace('%', secret), 'secret');
  expect(taken).toContain(secret);
  expect(taken.filter((part) => !secret.includes(part))).toEqual([]);
});

it('nearly every generated password is taken whole, in any layout', () => {
  const signs = '!#$%&*()-_=+[]{}<>:?';
  const layouts = ['  password: %\n', "'PASSWORD': '%',", 'env("DB_PASSWORD", default="%")', 'db.password=%\r\n'];
  const missed = Array.from({ length: 400 }, (_, seed) => {
    const [head, tail] = [0, 1].map((half) => fill('<9 alnum>', 7919 * seed + half));
    return [layouts[seed % 4], head + signs[(seed >> 2) % signs.length] + tail];
  }).filter(([layout, secret]) => !found(layout.split('%').join(secret), 'secret').includes(secret));
  expect(missed.length).toBeLessThan(20);
});

it('a large table does not crowd out the copy of a named secret', () => {
  const rows = Array.from({ length: 70 }, (_, row) => `${row},${fill('k7Q2x9Z4<8 alnum>', row + 9)}`);
  const text = `id,password\n${rows.join('\n')}\n\nAPI_KEY=${FIRST}\nseen again ${FIRST}`;
  expect(found(text, 'secret').filter((value) => value === FIRST)).toHaveLength(2);
});
