import type { Command } from 'commander';

export function declareRecord(_program: Command): void {}
