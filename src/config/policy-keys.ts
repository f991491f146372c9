import { optional } from 'zod/mini';
import { entry, listOf, oneOf } from './fields.ts';

export const policyKeys = {
  profile: optional(oneOf('standard', 'allowlist', 'none')),
  default_action: optional(oneOf('allow', 'deny')),
  policies: optional(listOf(entry({}))),
};
