import type { Config } from '../../config/schema.ts';
import type { Check } from './check.ts';

export const checkPolicy: Check = () => [];

export function policyRules(_config: Config): string[] {
  return [];
}
