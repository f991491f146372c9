import type { Command } from 'commander';

export function declareReview(_program: Command): void {}
