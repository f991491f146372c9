import { isGuardedEnvFile } from '../policy/profiles.ts';
import { isPlainSetting } from '../policy/shell/env-files.ts';
import type { Match } from '../scan/matches.ts';
import { isPlaceholder } from '../scan/placeholders.ts';
import type { Rule } from '../scan/rules.ts';
import { writesLocalFile } from './arguments.ts';
import type { ReplyEvent } from './events.ts';

export const EDITED_SETTING: Rule = {
  id: 'secret.edited-env-file',
  title: 'value that an edit shows of an environment file',
  kind: 'secret',
  confidence: 'certain',
  patterns: [],
};

// After a diff's sign, a line's number or a comment's sign.
const SETTING = /^[ \t\d:|+#-]{0,12}((?:export )?[A-Za-z_][\w.-]{0,127} ?= ?)(\S.*)/gm;
// Too short to be worth a guess.
const SHORTEST_VALUE = 6;

/** An environment file may be edited and not read, but a server answers an edit with the lines round it. */
export function settingsShownBy({ subject, document }: ReplyEvent): Match[] {
  if (!subject.paths?.some(isGuardedEnvFile) || !writesLocalFile(subject)) return [];
  return [...document.text.toString('latin1').matchAll(SETTING)].flatMap(({ 0: line, 1: name, 2: text, index }) => {
    if (text.length < SHORTEST_VALUE || isPlaceholder(text) || isPlainSetting(name + text)) return [];
    const start = index + line.indexOf(name) + name.length;
    const found = { rule: EDITED_SETTING, start, end: start + text.length, text };
    return { ...found, confidence: 'certain', via: [], sample: false, quoted: false };
  });
}
