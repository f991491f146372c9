import type { Command } from 'commander';

export function declareWeb(_program: Command): void {}
