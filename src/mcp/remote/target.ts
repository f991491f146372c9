import { unescape as percentDecoded } from 'node:querystring';
import { UserError } from '../../config/errors.ts';
import { HEADER_NAME } from '../stateless-headers.ts';

export interface TargetOptions {
  readonly header?: readonly string[];
  readonly clientId?: string;
  readonly clientSecret?: string;
  readonly callbackPort?: number;
  readonly scope?: string;
}

/** A remote server, and how the user said to reach it. */
export interface Target extends Omit<TargetOptions, 'header'> {
  readonly url: URL;
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string>>;
}

const BARE_VARIABLE = /(?:^| )\$(\w+)$/;

// Any of this text may be a credential, so no error here quotes it.

export function targetOf(address: string, options: TargetOptions, environment: NodeJS.ProcessEnv): Target {
  const expand = (text: string, where: string) =>
    text.replace(/\$\{([^{}]*)\}/g, (_whole, name: string) => {
      // Clients have forms of their own. One that is left over would go to the server in place of the key.
      if (!/^\w+$/.test(name)) throw new UserError(`${where} has a variable that is not of the form \${NAME}`);
      const value = environment[name]?.trim();
      if (!value)
        throw new UserError(`${where} uses \${${name}}, which is ${value === undefined ? 'not set' : 'empty'}`);
      return value;
    });

  const url = URL.parse(expand(address, 'the URL'));
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new UserError("the server's URL must be a whole http:// or https:// address");
  }
  const headers: Record<string, string> = {};
  for (const text of options.header ?? []) {
    const colon = text.indexOf(':');
    const name = text.slice(0, Math.max(colon, 0)).trim().toLowerCase();
    if (!HEADER_NAME.test(name)) throw new UserError("--header must have the form 'Name: value'");
    const written = text.slice(colon + 1).trim();
    const variable = BARE_VARIABLE.exec(written)?.[1];
    if (variable && environment[variable] !== undefined)
      throw new UserError(
        `the header ${name} would be sent as it is written; put braces round the name, as in \${NAME}`,
      );
    const value = expand(written, `the header ${name}`);
    if (/[^\t -~]/.test(value)) throw new UserError(`the header ${name} has a line break or a character outside ASCII`);
    headers[name] = Object.hasOwn(headers, name) ? `${headers[name]}, ${value}` : value;
  }
  if (url.username || url.password) {
    const pair = percentDecoded(`${url.username}:${url.password}`);
    headers.authorization ??= `Basic ${Buffer.from(pair).toString('base64')}`;
  }
  url.username = url.password = url.hash = '';

  const { clientId, clientSecret, callbackPort, scope } = options;
  if (clientSecret && !clientId) throw new UserError('--client-secret needs --client-id');
  return {
    url,
    headers,
    clientId: clientId && expand(clientId, '--client-id'),
    clientSecret: clientSecret && expand(clientSecret, '--client-secret'),
    callbackPort,
    scope,
  };
}
