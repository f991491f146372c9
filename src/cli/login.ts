import { forgetCredentials } from '../mcp/oauth/vault.ts';
import { Http } from '../mcp/remote/http.ts';
import { logIn } from '../mcp/remote/log-in.ts';
import { type TargetOptions, targetOf } from '../mcp/remote/target.ts';
import { configFor, type GatewayOptions } from './gateway.ts';
import { complain, print } from './terminal.ts';

export async function login(address: string, options: TargetOptions & GatewayOptions): Promise<void> {
  const target = targetOf(address, options, process.env);
  const { limits } = await configFor(options);
  await logIn(new Http(target, () => limits, complain));
  print(`Logged in to ${target.url.host}.`);
}

export async function logout(address: string): Promise<void> {
  const { url } = targetOf(address, {}, process.env);
  print(
    (await forgetCredentials(url)) ? `Logged out of ${url.host}.` : `There is no login for that URL on ${url.host}.`,
  );
}
