import { expect, test } from 'vitest';
import { fakeToken, fill, OVERRIDE } from '../support/fakes.ts';
import { gateway } from '../support/guard.ts';
import { call } from '../support/messages.ts';

// Too short and too much like a word for any rule.
const PASSWORD = ['Wint3r', '26!'].join('');

function recorded(args) {
  const { refusalOf, records } = gateway();
  refusalOf(args, 'run');
  return records('call')[0].arguments;
}

test.each([
  'mysql -u root -p% shop',
  'PGPASSWORD=% psql -h localhost',
  'curl -s -u admin:% http://localhost/',
  'docker login -u ann -p % registry.example',
  'sshpass -p % ssh host.example',
  'redis-cli -h cache -a % ping',
  'tool --api-key % --verbose',
  'tool --token=%; ls',
  "curl -H 'Cookie: %' http://localhost/",
  'curl -d \'{"password":"%"}\' http://localhost/',
  'psql -c "CREATE USER app WITH PASSWORD \'%\'"',
  'psql -c "ALTER USER app PASSWORD \'%\'"',
  'gh secret set DB_PASSWORD --body %',
  'echo % | docker login -u ann --password-stdin',
  'keytool -list -storepass %',
  'openssl rsa -passin pass:%',
  'psql postgres://app:%@localhost/shop',
])('the record leaves the password out of %s', (command) =>
  expect(recorded({ command: command.replace('%', PASSWORD) })).toEqual({ command: command.replace('%', '[masked]') }),
);

test.each([
  'mkdir -p build/out',
  'mysql -u root -p',
  'docker run -p 8080:80 -u 1000:1000 app',
  'TOKEN=$(cat token.txt) make',
  'TOKEN= shred notes.txt',
  'curl http://localhost:8080/a@b',
])('the record keeps all of %s', (command) => expect(recorded({ command })).toEqual({ command }));

test.each(["mysql -p'%'", "curl -u 'ann:%' localhost"])(
  'a quoted password goes whole, signs and all, from %s',
  (command) =>
    expect(recorded({ command: command.replace('%', () => '$Ab3x(;&q7') }).command).toBe(
      command.replace('%', '[masked]'),
    ),
);

test.each([
  'sudo -p password: ./payload.sh',
  'echo cookie: abcd; LD_PRELOAD=/tmp/e.so',
  'secret=~/Documents; rm -rf $secret',
  "echo 'password=';./e;'' ",
])('whoever approves a call sees all of %s', (start) => {
  const { client, records } = gateway();
  const command = `${start}; PGPASSWORD=${PASSWORD} crontab jobs.txt`;
  client.says(call(1, 'run', { command }));
  expect(records('approval')[0].arguments).toEqual({ command: command.replace(PASSWORD, '[masked]') });
});

test("what looks random beside a secret is left out of the secret's excerpt", () => {
  const { replyOf, records } = gateway();
  const neighbour = fill('k7Q2<20 alnum>');
  replyOf(`${fakeToken()} active ${neighbour}`);
  expect(records('finding')[0].excerpt.after).toBe(' active [masked]');
});

test('the record leaves out each cookie of a header', () =>
  expect(recorded({ command: `curl -H 'Cookie: a=1234; sid=${PASSWORD}' localhost` }).command).toBe(
    "curl -H 'Cookie: [masked]' localhost",
  ));

test("the record leaves out what is typed into a form's password field, and keeps the rest", () => {
  const fields = [
    { name: 'User', value: 'annabel' },
    { name: 'New password', value: PASSWORD },
  ];
  expect(recorded({ fields })).toEqual({ fields: [fields[0], { ...fields[1], value: '[masked]' }] });
  expect(recorded({ text: PASSWORD, element: 'Password input' })).toMatchObject({ text: '[masked]' });
});

test("a password beside a finding is left out of the finding's excerpt", () => {
  const { replyOf, refusalOf, records } = gateway();
  const text = `password: ${PASSWORD} ${OVERRIDE}`;
  replyOf(text);
  refusalOf({ text });
  expect(records('finding').filter(({ excerpt }) => excerpt.before === 'password: [masked] ')).toHaveLength(2);
  expect(JSON.stringify(records())).not.toContain(PASSWORD);
});

test.each([
  [{ command: 'vault', args: ['login', '--token', '%'] }],
  [{ command: 'mysql', args: ['-u', 'root', '-p%', 'shop'] }],
  [{ argv: ['mysql', 'MYSQL_PWD=% tool -p 33'] }],
  [{ argv: ['sshpass', '-p', '%', 'ssh', 'host.example'] }],
  [{ argv: ['curl', '-u', 'admin:%', 'http://localhost/'] }],
])('the record leaves a password out of the words of %j, and keeps the rest', (args) => {
  const filled = (value) => JSON.parse(JSON.stringify(args).replace('%', value));
  expect(recorded(filled(PASSWORD))).toEqual(filled('[masked]'));
});

test('the record leaves out each cookie of a header that is a word of its own', () =>
  expect(recorded({ argv: ['curl', '-H', `Cookie: lang=en; acct=${PASSWORD}`] }).argv[2]).toBe('Cookie: [masked]'));

test.each([
  ['create_secret', { name: 'prod-db', value: '%' }],
  ['put', { SecretString: '%' }],
  ['request', { auth: ['admin', '%'] }],
  ['request', { body: 'user=a&pwd=%' }],
  ['connect', { to: 'app:%@tcp(db:3306)/app' }],
  ['run', { command: 'aws configure set aws_secret_access_key %' }],
  ['evaluate', { function: "document.querySelector('#password').value='%'" }],
  ['save', { text: 'SALT=%' }],
])('a generated value is left out of the record where a call speaks of secrets: %s %j', (tool, args) => {
  const { refusalOf, records } = gateway({ preset: 'generic-agent' });
  const value = fill('Qz7<17 alnum>');
  refusalOf(JSON.parse(JSON.stringify(args).replace('%', value)), tool);
  expect(JSON.stringify(records('call')[0].arguments)).toContain('[masked]');
  expect(JSON.stringify(records('call'))).not.toContain(value);
});

test('an id stays in the record where it does not', () => {
  const args = { document: fill('Qz7<17 alnum>'), author: fill('U0A<12 upper>') };
  expect(recorded(args)).toEqual(args);
});

test("a commit's id stays in the record beside the word auth", () => {
  const command = fill('git cherry-pick <40 hex> && npm test -- src/auth');
  expect(recorded({ command })).toEqual({ command });
});
