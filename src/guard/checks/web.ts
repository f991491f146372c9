import type { Check } from './check.ts';

export const checkWeb: Check = () => [];

export const WEB_RULES: readonly string[] = [];
