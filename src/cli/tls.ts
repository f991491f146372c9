import { sluiceFolder } from '../config/load.ts';
import { certificateFile, createAuthority } from '../web/authority.ts';
import { print, visible } from './terminal.ts';

export async function initTls({ force = false }: { force?: boolean }): Promise<void> {
  const isNew = await createAuthority(sluiceFolder(), force);
  const file = visible(certificateFile(sluiceFolder()));
  // All but the one line are comments, so the output can be given to `eval`.
  print(isNew ? `# Wrote ${file}` : `# Kept ${file}; --force replaces it`);
  print('# Put `tls_interception: {enabled: true}` in the config, and give the agent:');
  print(`export NODE_EXTRA_CA_CERTS=${/^[\w./-]+$/.test(file) ? file : `'${file.replaceAll("'", "'\\''")}'`}`);
}
