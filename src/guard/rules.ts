import type { Config } from '../config/schema.ts';
import { environmentRules } from '../scan/environment.ts';
import { MODEL_RULES } from '../scan/model/model.ts';
import { builtInRules, customRule, type Rule } from '../scan/rules.ts';
import { EDITED_SETTING } from './edited-settings.ts';

export function rulesOf(
  config: Config,
  environment: NodeJS.ProcessEnv = {},
  headers: Readonly<Record<string, string>> = {},
): Rule[] {
  return [
    ...builtInRules().filter(({ pack }) => pack === undefined || config.dlp.packs.includes(pack)),
    ...Object.values(MODEL_RULES),
    EDITED_SETTING,
    ...config.dlp.patterns.map((pattern) => customRule('secret', pattern)),
    ...config.response_scanning.patterns.map((pattern) => customRule('injection', pattern)),
    ...(config.dlp.scan_env ? environmentRules(environment, headers) : []),
  ];
}
