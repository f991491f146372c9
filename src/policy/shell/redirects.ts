import type { Redirection } from 'unbash';
import type { Command, Redirect } from '../intent.ts';
import { addPlace, addUrl } from '../places.ts';
import type { Stream } from './streams.ts';
import type { Variables } from './variables.ts';

const SOCKET_FILE = /^\/dev\/(?:tcp|udp)\/([^/]+)\/([^/]+)/;

export const socketsOf = ({ redirects }: Command) => redirects.filter(({ target }) => SOCKET_FILE.test(target));

/** The redirects of its standard output. */
export const outputsOf = ({ redirects }: Command) =>
  redirects.filter(({ descriptor = 1, operator }) => descriptor === 1 && operator.includes('>'));

/** The redirects with their words expanded, and the input that the command has after them. */
export function redirectsOf(
  written: readonly Redirection[],
  input: Stream,
  variables: Variables,
): { redirects: Redirect[]; stream: Stream } {
  const redirects: Redirect[] = [];
  let stream = input;
  const fed = (text: string) => ({ from: variables.commandsIn(text), text });
  for (const redirect of written) {
    if (redirect.type === 'HereDoc')
      stream = fed(variables.text({ parts: redirect.body.parts, value: redirect.body.text }));
    else if (!redirect.target) continue;
    else if (redirect.type === 'HereString') stream = fed(variables.text(redirect.target));
    else {
      const descriptor = redirect.descriptor?.type === 'FileDescriptor' ? redirect.descriptor.value : undefined;
      for (const target of variables.words(redirect.target)) {
        const [substituted] = variables.streamsIn(target);
        if (substituted && redirect.operator === '<' && redirect.target.text.startsWith('<(')) stream = substituted;
        else redirects.push({ descriptor, operator: redirect.operator, target });
      }
    }
  }
  return { redirects, stream };
}

/** Adds the files and sockets that a command's redirects name. */
export function addRedirects(command: Command, cwd: string, patterns: ReadonlySet<string>): void {
  for (const { operator, target } of command.redirects) {
    const socket = SOCKET_FILE.exec(target);
    if (socket) addUrl(command, `tcp://${socket[1]}:${socket[2]}`);
    else if (!/^[<>]&$/.test(operator) || !/^\d+-?$/.test(target)) {
      if (operator.includes('<')) addPlace(command, target, 'read', cwd, patterns.has(target));
      if (operator.includes('>')) addPlace(command, target, 'write', cwd, patterns.has(target));
    }
  }
}
