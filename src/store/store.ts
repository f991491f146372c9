import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sluiceFolder } from '../config/load.ts';
import { Approvals } from './approvals.ts';
import { Audit } from './audit.ts';
import { Chain } from './chain.ts';
import { Database } from './database.ts';
import { Findings } from './findings.ts';
import { type Folder, STORE_FILE, writableFolder } from './folder.ts';
import { Marks } from './marks.ts';
import { PinTable } from './pin-table.ts';

/** What lasts in Sluice's folder. The database opens when first used; whatever fails throws a `StoreError`. */
export class Store {
  readonly folder: Folder;
  readonly database: Database;
  readonly chain: Chain;
  readonly audit: Audit;
  readonly findings: Findings;
  readonly pins: PinTable;
  readonly approvals: Approvals;
  readonly marks: Marks;
  // A file, so that the kill switch works when the database does not.
  private readonly lockFile: string;

  constructor(folder = sluiceFolder()) {
    this.folder = writableFolder(folder);
    this.lockFile = join(this.folder.path, 'locked');
    this.database = new Database(join(this.folder.path, STORE_FILE));
    this.chain = new Chain(this.database);
    this.audit = new Audit(this.database);
    this.findings = new Findings(this.database);
    this.pins = new PinTable(this.database);
    this.approvals = new Approvals(this.database, this.chain);
    this.marks = new Marks(this.database);
  }

  get isLocked(): boolean {
    return existsSync(this.lockFile);
  }

  setLocked(locked: boolean): void {
    if (locked === this.isLocked) return;
    if (locked) writeFileSync(this.lockFile, '', { mode: 0o600 });
    else rmSync(this.lockFile, { force: true });
    this.chain.append({ kind: 'lock', verdict: locked ? 'locked' : 'unlocked' });
  }
}
