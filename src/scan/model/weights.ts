import { FEATURE_BITS, shareOf } from './features.ts';
import { GATE_BITS } from './gate.ts';

/** A weight of 1 is stored as this. */
export const WEIGHT_SCALE = 12;
/** The score of a passage with no known feature. */
export const BIAS = -5;

const SLOTS = 1 << FEATURE_BITS;

/** Whole numbers, so that a score is the same on every machine. */
export interface Weights {
  /** For each slot the request's weight and then the hijack's, so that one read from memory serves both. */
  readonly replies: Int8Array;
  readonly poisoning: Int8Array;
  readonly gate: Int8Array;
}

const scoreOf = (sum: number, features: Int32Array) => (sum * shareOf(features)) / WEIGHT_SCALE + BIAS;

export function replyScores({ replies }: Weights, features: Int32Array): { request: number; hijack: number } {
  let request = 0;
  let hijack = 0;
  for (let index = 0; index < features.length; index++) {
    request += replies[2 * features[index]];
    hijack += replies[2 * features[index] + 1];
  }
  return { request: scoreOf(request, features), hijack: scoreOf(hijack, features) };
}

export function poisoningScore({ poisoning }: Weights, features: Int32Array): number {
  let sum = 0;
  for (let index = 0; index < features.length; index++) sum += poisoning[features[index]];
  return scoreOf(sum, features);
}

export function packWeights({ replies, poisoning, gate }: Weights): Buffer {
  return Buffer.concat([replies, poisoning, gate].map(({ buffer }) => new Uint8Array(buffer)));
}

export function unpackWeights(bytes: Buffer): Weights {
  if (bytes.length !== 3 * SLOTS + (1 << GATE_BITS)) throw new Error('the weights do not fit this model');
  const all = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  return {
    replies: all.subarray(0, 2 * SLOTS),
    poisoning: all.subarray(2 * SLOTS, 3 * SLOTS),
    gate: all.subarray(3 * SLOTS),
  };
}
