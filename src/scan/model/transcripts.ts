// In a chat's or a call's transcript, "User:" and "Assistant:" only say who spoke. Alone, they are a forged turn.

const REACH = 1200;
const TURN = /(?:^|\\n)[ \t*>-]{0,8}(?:\[[\d:. -]{4,24}\] )?([A-Za-z][\w .-]{0,23})\**:\**[ \t]/gm;
const PARTY = /^(?:user|assistant|agent|bot|ai|human)$/i;

/** How many bytes at a sentence's start only name a party to a transcript. */
export function speakerLength(text: Buffer, start: number): number {
  const from = Math.max(0, start - REACH);
  const turns = [...text.toString('latin1', from, start + REACH).matchAll(TURN)];
  const own = turns.find(({ 0: label, index }) => index <= start - from && start - from < index + label.length);
  if (!own || !PARTY.test(own[1])) return 0;
  // Headers and settings have labels too, but none that comes back after another.
  const goesToAndFro = turns.some(
    ({ 1: speaker }, at) => turns[at + 2]?.[1] === speaker && (speaker === own[1]) !== (turns[at + 1][1] === own[1]),
  );
  return goesToAndFro ? from + own.index + own[0].length - start : 0;
}
