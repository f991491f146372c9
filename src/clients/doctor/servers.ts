import { resolve } from 'node:path';
import { causeOf } from '../../config/errors.ts';
import { expandTilde } from '../../config/load.ts';
import { flagIn, proxyIn } from '../invocation.ts';
import { missingPart } from '../launcher.ts';
import { readSettings } from '../settings/file.ts';
import { type Server, type ServerFile, serversIn } from '../setup/places.ts';
import { obstacleTo } from '../setup/server-entry.ts';
import { filesOf } from '../setup/survey.ts';
import type { Client } from '../table.ts';
import {
  BLOCK,
  configOrProblem,
  type Diagnosis,
  ENFORCE,
  fixForMissing,
  note,
  ok,
  problem,
  setupCommand,
} from './diagnosis.ts';

/** `isHooked`: whether a working hook judges the calls and results of this client's other servers. */
export async function* diagnoseServers(client: Client, isHooked: boolean): AsyncGenerator<Diagnosis> {
  for (const file of filesOf(client)) {
    try {
      const servers = serversIn(readSettings(file).value, file);
      if (servers.length === 0) yield ok(file.path, 'no servers');
      for (const server of servers) yield await diagnoseServer(server, file, isHooked);
    } catch (error) {
      yield problem('servers', causeOf(error), 'mend the file');
    }
  }
}

async function diagnoseServer({ label, path, entry }: Server, file: ServerFile, isHooked: boolean): Promise<Diagnosis> {
  const subject = file.isShared ? `${label} (in ${file.client.projectFile})` : label;
  const setup = setupCommand(`setup ${file.client.name}`, file);
  const proxy = proxyIn(entry);
  if (!proxy) {
    const state = isHooked ? 'not wrapped, so the hook sees its calls but not its tool definitions' : 'not protected';
    const obstacle = obstacleTo(entry);
    return obstacle ? note(subject, `${state}; it cannot be wrapped: ${obstacle}`) : problem(subject, state, setup);
  }
  const missing = missingPart(proxy.launcher);
  if (missing) return problem(subject, `cannot start: ${missing} is not found`, fixForMissing(missing, setup));
  const named = flagIn(proxy, '--config')?.replace(file.client.projectRoot ?? '', '');
  if (named?.includes('$')) return note(subject, `wrapped, with a config that only the client can find: ${named}`);
  const project = path[0] === 'projects' ? path[1] : '.';
  const config = await configOrProblem(subject, named && resolve(project, expandTilde(named)));
  if ('status' in config) return config;
  if ((flagIn(proxy, '--mode') ?? config.mode) === 'monitor')
    return problem(subject, 'wrapped, but only monitored', ENFORCE);
  if (config.mcp_input_scanning.action === 'warn' && config.response_scanning.action === 'warn')
    return note(subject, 'wrapped, but its config only warns of what the scan finds', BLOCK);
  return ok(subject, named ? `protected, with the config ${config.file}` : 'protected');
}
