import { unicodeEscaped } from '../json/escapes.ts';
import type { Database } from './database.ts';

/**
 * How what the server last offered stands to what is pinned. Calls go on for `pinned` and `changed`. A change is
 * `flagged` by the scanner, `breaking` where the pinned arguments no longer fit, and `held` where all changes are.
 */
export type PinStatus = 'pinned' | 'changed' | 'flagged' | 'breaking' | 'held';

/** The name that a server's instructions are pinned under. `pinNameOf` keeps tools from it. */
export const INSTRUCTIONS = '(instructions)';

/** One name for each tool, which SQLite gives back as it is: it would not a NUL or half a surrogate pair. */
export function pinNameOf(tool: string): string {
  return tool === INSTRUCTIONS ? `\\${tool}` : tool.replace(/[\0\\\p{Cs}]/gu, unicodeEscaped);
}

export interface Pin {
  readonly identity: string;
  readonly tool: string;
  /** The server's label. */
  readonly server: string;
  /** JSON text, with secrets masked. A new tool that is held has none. */
  readonly pinned: string | null;
  /** 1 if a person approved the pinned definition. */
  readonly approved: number;
  readonly offered: string | null;
  readonly status: PinStatus;
  /** The fingerprint of the offer that a person was last shown. Only their approval clears it. */
  readonly shown: string | null;
  readonly time: number;
}

export class PinTable {
  constructor(private readonly database: Database) {}

  all(): Pin[] {
    return this.database.all('SELECT * FROM pins ORDER BY server, identity, tool');
  }

  ofServer(identity: string): Pin[] {
    return this.database.all('SELECT * FROM pins WHERE identity = ?', identity);
  }

  get(identity: string, tool: string): Pin | undefined {
    return this.database.all<Pin>('SELECT * FROM pins WHERE identity = ? AND tool = ?', identity, tool)[0];
  }

  /** The label of another server that has a tool of this name. */
  otherOwner({ identity, server, tool }: Pin): string | undefined {
    const sql = 'SELECT server FROM pins WHERE tool = ? AND identity != ? AND server != ? LIMIT 1';
    return this.database.row<[string]>(sql, tool, identity, server)?.[0];
  }

  put({ identity, tool, server, pinned, approved, offered, status, shown, time }: Pin): void {
    const values = [identity, tool, server, pinned, approved, offered, status, shown, time];
    this.database.run('INSERT OR REPLACE INTO pins VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values);
  }

  remove({ identity, tool }: Pin): void {
    this.database.run('DELETE FROM pins WHERE identity = ? AND tool = ?', identity, tool);
  }
}
