import type { Command } from 'commander';

export function declareClients(_program: Command): void {}
