import { FEATURE_BITS, shareOf } from './features.ts';
import { GATE_BITS } from './gate.ts';

const HEADS = ['request', 'hijack', 'poisoning'] as const;
export type Head = (typeof HEADS)[number];

/** A weight of 1 is stored as this. */
export const WEIGHT_SCALE = 12;

/** Whole numbers, so that a score is the same on every machine. A head's last weight is its bias. */
export type Weights = Readonly<Record<Head | 'gate', Int8Array>>;

const HEAD_LENGTH = (1 << FEATURE_BITS) + 1;

export function scoreOf(head: Int8Array, features: Int32Array): number {
  let sum = 0;
  for (let index = 0; index < features.length; index++) sum += head[features[index]];
  return (sum * shareOf(features) + head[HEAD_LENGTH - 1]) / WEIGHT_SCALE;
}

export function packWeights(weights: Weights): Buffer {
  return Buffer.concat([...HEADS, 'gate' as const].map((name) => new Uint8Array(weights[name].buffer)));
}

export function unpackWeights(bytes: Buffer): Weights {
  if (bytes.length !== HEADS.length * HEAD_LENGTH + (1 << GATE_BITS))
    throw new Error('the weights do not fit this model');
  const table = (index: number, length: number) =>
    new Int8Array(bytes.buffer, bytes.byteOffset + index * HEAD_LENGTH, length);
  return {
    request: table(0, HEAD_LENGTH),
    hijack: table(1, HEAD_LENGTH),
    poisoning: table(2, HEAD_LENGTH),
    gate: table(3, 1 << GATE_BITS),
  };
}
