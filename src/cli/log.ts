import type { Level, LevelWithSilent, Logger } from 'pino';
import { visible } from './terminal.ts';

// A client that never reads stderr must not stall the proxy, or fill its memory.
const MOST_UNREAD_BYTES = 8 << 20;

/** A proxy's stderr: Sluice's own JSON lines, between the lines of the server. */
export class Log {
  private logger: Logger | undefined;
  private isMidLine = false;

  constructor(private readonly level: () => LevelWithSilent) {
    process.stderr.on('error', () => {});
  }

  entry(level: Level, fields: object, message: string): void {
    // Loaded on first use: a clean session logs nothing.
    this.logger ??= (require('pino') as typeof import('pino'))(
      { name: 'sluice', base: {} },
      { write: (line) => this.write(Buffer.from(`${this.isMidLine ? '\n' : ''}${visible(line.trimEnd())}\n`)) },
    );
    this.logger.level = this.level();
    this.logger[level](fields, message);
  }

  write(text: Buffer): void {
    if (process.stderr.writableLength > MOST_UNREAD_BYTES) return;
    this.isMidLine = text.at(-1) !== 0x0a;
    process.stderr.write(text);
  }
}
