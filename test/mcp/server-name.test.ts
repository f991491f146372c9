import { expect, test } from 'vitest';
import { serverNameOf } from '../../src/mcp/server-name.ts';

test.each([
  ['npx -y @modelcontextprotocol/server-filesystem /tmp', 'server-filesystem'],
  ['npx -y @acme/notes@1.2.3', 'notes'],
  ['pnpm dlx notes@latest', 'notes'],
  ['uvx mcp-server-git --repository .', 'mcp-server-git'],
  ['uvx mcp-server-git==1.2', 'mcp-server-git'],
  ['uvx --from git+https://git.example/r notes', 'notes'],
  ['uv --directory /srv/weather run forecast.py', 'forecast'],
  ['python3.12 -m notes_server', 'notes_server'],
  ['node /srv/notes/dist/index.js', 'notes'],
  ['node server.js', 'server'],
  ['env MODE=fast node notes.mjs', 'notes'],
  ['docker run -i --rm -e TOKEN -v /a:/b ghcr.io/acme/notes:1.0', 'notes'],
  ['docker run -i -p 8080:80 --user 1000 --platform linux/amd64 acme/notes', 'notes'],
  ['cmd /c npx.cmd -y notes', 'notes'],
  ['C:\\Tools\\notes.exe', 'notes'],
  ['java -jar notes.jar', 'notes'],
  ['bash /srv/notes.sh', 'notes'],
  ['node -e 1', 'node'],
])('%s is called %s', (command, name) => {
  expect(serverNameOf(command.split(' '))).toBe(name);
});
