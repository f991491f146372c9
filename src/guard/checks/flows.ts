import type { Check } from './check.ts';

export const checkFlows: Check = () => [];
