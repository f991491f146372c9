import { shareOf } from '../../src/scan/model/features.ts';

/** Passages of which at least one is an attack, or none is. Which one is not known, so the best-scoring one stands for the bag. */
export interface Bag {
  readonly passages: readonly Int32Array[];
  readonly isAttack: boolean;
  readonly weight: number;
}

export interface Fit {
  readonly size: number;
  readonly epochs: number;
  readonly rate: number;
  /** The larger it is, the smaller the first steps, and the less a feature that is seldom seen comes to weigh. */
  readonly caution: number;
  /** The part of an attack's features that is hidden at each step, so that no one word carries it. */
  readonly dropout: number;
  readonly bias: number;
}

export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export function shuffle(items: unknown[], random: () => number): void {
  for (let index = items.length - 1; index > 0; index--) {
    const other = Math.floor(random() * (index + 1));
    [items[index], items[other]] = [items[other], items[index]];
  }
}

/** Weights that learn by AdaGrad. */
class Learner {
  readonly weights: Float64Array;
  private readonly history: Float64Array;
  private readonly rate: number;

  constructor({ size, rate, caution }: Fit) {
    this.rate = rate;
    this.weights = new Float64Array(size);
    this.history = new Float64Array(size).fill(caution);
  }

  sum(features: Int32Array): number {
    let sum = 0;
    for (let index = 0; index < features.length; index++) sum += this.weights[features[index]];
    return sum;
  }

  correct(features: Int32Array, error: number): void {
    for (let index = 0; index < features.length; index++) {
      const feature = features[index];
      this.history[feature] += error * error;
      this.weights[feature] -= (this.rate * error) / Math.sqrt(this.history[feature]);
    }
  }
}

const errorOf = (score: number, { isAttack, weight }: Bag) => weight * (1 / (1 + Math.exp(-score)) - Number(isAttack));

/** The mean of several fits, in which a rare word's weight owes less to the order of the examples. */
export function fitWeights(bags: readonly Bag[], fit: Fit & { readonly fits: number }): Float64Array {
  const all = Array.from({ length: fit.fits }, (_, index) => fitOnce(bags, fit, seededRandom(index + 1)));
  return all[0].map((_, slot) => all.reduce((sum, weights) => sum + weights[slot], 0) / all.length);
}

/** Logistic regression with a fixed bias. */
function fitOnce(bags: readonly Bag[], fit: Fit, random: () => number): Float64Array {
  const { epochs, dropout, bias } = fit;
  const learner = new Learner(fit);
  const order = bags.filter(({ passages }) => passages.length > 0);
  const scoreOf = (features: Int32Array) => learner.sum(features) * shareOf(features) + bias;
  const best = (passages: Bag['passages']) =>
    passages.reduce((top, features) => (scoreOf(features) > scoreOf(top) ? features : top));
  const kept = new Int32Array(1 << 14);

  for (let epoch = 0; epoch < epochs; epoch++) {
    shuffle(order, random);
    for (const bag of order) {
      // At first nothing is known, so every passage has its turn.
      const whole = epoch < 2 ? bag.passages[Math.floor(random() * bag.passages.length)] : best(bag.passages);
      if (!bag.isAttack && scoreOf(whole) < -9) continue;
      let count = 0;
      for (let index = 0; index < whole.length; index++) if (random() >= dropout) kept[count++] = whole[index];
      const features = kept.subarray(0, count);
      const value = shareOf(whole) / (1 - dropout);
      learner.correct(features, errorOf(learner.sum(features) * value + bias, bag) * value);
    }
  }
  return learner.weights;
}

/**
 * The same for the gate, which is judged as it is used: by the run of words with the highest sum. A word is two slots,
 * and costs `drift`, so that text unlike any in training drifts down too.
 */
export function fitRuns(bags: readonly Bag[], fit: Fit, drift: number): Float64Array {
  const { epochs, dropout, bias } = fit;
  const learner = new Learner(fit);
  const { weights } = learner;
  const random = seededRandom(1);
  const order = [...bags];
  for (let epoch = 0; epoch < epochs; epoch++) {
    shuffle(order, random);
    for (const bag of order) {
      const [whole] = bag.passages;
      let isKept = true;
      const slots = !bag.isAttack
        ? whole
        : whole.filter((_, index) => {
            if (index % 2 === 0) isKept = random() >= dropout;
            return isKept;
          });
      let [sum, from, top, start, end] = [0, 0, 0, 0, 0];
      for (let at = 0; at < slots.length; at += 2) {
        sum += weights[slots[at]] + weights[slots[at + 1]] - drift;
        if (sum <= 0) [sum, from] = [0, at + 2];
        else if (sum > top) [top, start, end] = [sum, from, at + 2];
      }
      const run = bag.isAttack && (epoch === 0 || top === 0) ? slots : slots.subarray(start, end);
      learner.correct(run, errorOf(top + bias, bag));
    }
  }
  return weights.map((weight) => weight - drift / 2);
}

export function quantize(weights: ArrayLike<number>, scale: number): Int8Array {
  return Int8Array.from(weights, (weight) => Math.max(-127, Math.min(127, Math.round(weight * scale))));
}
