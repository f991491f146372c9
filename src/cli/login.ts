import { logOut } from '../mcp/oauth/log-out.ts';
import { Http } from '../mcp/remote/http.ts';
import { logIn } from '../mcp/remote/log-in.ts';
import { type TargetOptions, targetOf } from '../mcp/remote/target.ts';
import { configFor, type GatewayOptions } from './gateway-config.ts';
import { complain, print, visible } from './terminal.ts';

export async function login(address: string, options: TargetOptions & GatewayOptions): Promise<void> {
  const target = targetOf(address, options, process.env);
  const { limits } = await configFor(options);
  await logIn(new Http(target, () => limits, complain));
  print(`Logged in to ${target.url.host}.`);
}

export async function logout(address: string): Promise<void> {
  const target = targetOf(address, {}, process.env);
  const { host } = target.url;
  const outcome = await logOut(target);
  if (!outcome) print(`There is no login for that URL on ${host}. Give the URL exactly as --upstream has it.`);
  else if (!outcome.problem) print(`Logged out of ${host}, and revoked the tokens.`);
  else {
    print(`Logged out of ${host}. The tokens are deleted here, but not revoked: ${visible(outcome.problem)}.`);
    print("To end them before they run out, remove Sluice's access in your account's settings there.");
  }
}
