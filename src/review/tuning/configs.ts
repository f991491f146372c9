import { existsSync } from 'node:fs';
import { isYetToBeMade } from '../../config/edit.ts';
import { UserError } from '../../config/errors.ts';
import { defaultConfigFile, findConfigFile, loadConfig } from '../../config/load.ts';
import { compileExceptions, type IsExcepted, lifts } from '../../guard/exceptions.ts';
import type { Sighting } from '../../store/findings.ts';

/** The config files that findings were made under, as they are now. `named` stands in for them all. */
export class Configs {
  private readonly loaded = new Map<string, IsExcepted | UserError>();
  private readonly named: string | undefined;
  private readonly defaultFile = defaultConfigFile();

  constructor(named?: string) {
    this.named = named === undefined ? undefined : findConfigFile(named);
  }

  fileOf({ config }: Pick<Sighting, 'config'>): string {
    return this.named ?? config ?? this.defaultFile;
  }

  /** Reads the files of these findings, so that the methods below can be asked about them. */
  async load(findings: readonly Sighting[]): Promise<void> {
    for (const file of new Set([this.named, ...findings.map((finding) => this.fileOf(finding))])) {
      if (file === undefined || this.loaded.has(file)) continue;
      try {
        this.loaded.set(file, compileExceptions((await loadConfig(isYetToBeMade(file) ? undefined : file)).exceptions));
      } catch (error) {
        if (this.named || !(error instanceof UserError)) throw error;
        const gone = new UserError(`its config ${file} is gone; name the one to edit with --config`);
        this.loaded.set(file, existsSync(file) ? error : gone);
      }
    }
  }

  lifts(finding: Sighting): boolean {
    const isExcepted = this.loaded.get(this.fileOf(finding));
    return typeof isExcepted === 'function' && lifts(isExcepted, finding);
  }

  /** Why no exception can be added to the finding's config. */
  problemOf(finding: Sighting): string | undefined {
    const loaded = this.loaded.get(this.fileOf(finding));
    return loaded instanceof UserError ? loaded.message : undefined;
  }
}
