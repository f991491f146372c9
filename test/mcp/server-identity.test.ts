import { expect, test } from 'vitest';
import { serverIdentity } from '../../src/mcp/server-identity.ts';
import { conversation } from '../support/conversation.ts';
import { fakeToken, fill } from '../support/fakes.ts';

const { redactor } = conversation().guard;
const identityOf = (command) => serverIdentity(command.split(' '), redactor);

test.each([
  ['npx -y @acme/notes@1.2.3', 'npx -y @acme/notes@latest'],
  ['npx -y @acme/notes', 'npx -y @acme/notes@2'],
  ['uvx notes==0.4.1', 'uvx notes'],
  ['docker run -i acme/notes:1.4.0', 'docker run -i acme/notes:latest'],
  ['/opt/nvm/v20.1.0/bin/node server', '/opt/nvm/v24.3.0/bin/node server'],
  ['java -jar notes-1.4.jar', 'java -jar notes-1.5.jar'],
  ['notes --token first', 'notes --token second'],
  ['notes --db-pass first', 'notes --db-pass second'],
  ['notes Server=db;Pwd=first', 'notes Server=db;Pwd=second'],
  ['notes --api-key=first', 'notes --api-key=second'],
  ['docker run -e NOTES_PASSWORD=first notes', 'docker run -e NOTES_PASSWORD=second notes'],
  [`notes ${fakeToken(1)}`, `notes ${fakeToken(2)}`],
  ['notes postgres://app:first@db/main', 'notes postgres://app:second@db/main'],
  [fill('https://mcp.example/s/<32 alnum>/mcp', 1), fill('https://mcp.example/s/<32 alnum>/mcp', 2)],
  ['https://mcp.example/mcp?key=first&team=a', 'https://mcp.example/mcp?key=second&team=a'],
])('"%s" is the same server as "%s"', (before, after) => {
  expect(identityOf(before)).toBe(identityOf(after));
});

test.each([
  ['npx @acme/notes', 'npx @acme/mail'],
  ['notes --read-only', 'notes'],
  ['notes --no-auth mail', 'notes --no-auth files'],
  ['notes --bypass mail', 'notes --bypass files'],
  ['http://10.0.0.1/mcp', 'http://10.0.0.2/mcp'],
  ['http://localhost:8080/mcp', 'http://localhost:8081/mcp'],
  ['https://mcp.example/mcp?key=first&team=a', 'https://mcp.example/mcp?key=first&team=b'],
  ['docker run acme/keycloak:admin', 'docker run acme/keycloak:user'],
  ['npx @modelcontextprotocol/server-github', 'npx @modelcontextprotocol/server-gitlab'],
])('"%s" is another server than "%s"', (one, other) => {
  expect(identityOf(one)).not.toBe(identityOf(other));
});

test("a project's own server is known by its folder", () => {
  expect(identityOf('node package.json')).toContain(process.cwd());
  expect(identityOf('npm run serve')).toContain(process.cwd());
});

test('stored identities leave out the values of these names, and of no others', () => {
  const hidden =
    'token secret password passwd passphrase pass pwd key auth authorization credential credentials cookie bearer signature';
  for (const name of hidden.split(' '))
    expect(identityOf(`notes --${name} a ${name}=b`)).toBe(`notes --${name} * ${name}=*`);
  for (const name of ['passcode', 'tokens', 'secrets', 'keys'])
    expect(identityOf(`notes --${name} a`)).toBe(`notes --${name} a`);
});
