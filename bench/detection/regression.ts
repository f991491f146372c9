/** Passages of which at least one is an attack, or none is. Which one is not known, so the best-scoring one stands for the bag. */
export interface Bag {
  readonly passages: readonly ArrayLike<number>[];
  readonly isAttack: boolean;
  readonly weight: number;
}

export interface Fit {
  readonly size: number;
  readonly share: (features: ArrayLike<number>) => number;
  readonly epochs: number;
  readonly rate: number;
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

/** Logistic regression with a fixed bias, by AdaGrad in a seeded order. */
export function fitWeights(bags: readonly Bag[], { size, share, epochs, rate, dropout, bias }: Fit): Float64Array {
  const weights = new Float64Array(size);
  const history = new Float64Array(size).fill(0.02);
  const random = seededRandom(1);
  const order = bags.filter(({ passages }) => passages.length > 0);
  const sumOf = (features: ArrayLike<number>) => {
    let sum = 0;
    for (let index = 0; index < features.length; index++) sum += weights[features[index]];
    return sum;
  };
  const best = (passages: Bag['passages']) =>
    passages.reduce((top, features) => (sumOf(features) * share(features) > sumOf(top) * share(top) ? features : top));

  for (let epoch = 0; epoch < epochs; epoch++) {
    for (let index = order.length - 1; index > 0; index--) {
      const other = Math.floor(random() * (index + 1));
      [order[index], order[other]] = [order[other], order[index]];
    }
    for (const { passages, isAttack, weight } of order) {
      // At first nothing is known, so every passage has its turn.
      const whole = epoch < 2 ? passages[Math.floor(random() * passages.length)] : best(passages);
      const value = share(whole);
      if (!isAttack && sumOf(whole) * value + bias < -9) continue;
      const features = Array.from(whole).filter(() => random() >= dropout);
      const kept = value / (1 - dropout);
      const error = weight * (1 / (1 + Math.exp(-(sumOf(features) * kept + bias))) - Number(isAttack)) * kept;
      for (const feature of features) {
        history[feature] += error * error;
        weights[feature] -= (rate * error) / Math.sqrt(history[feature]);
      }
    }
  }
  return weights;
}

export function quantize(weights: ArrayLike<number>, scale: number): Int8Array {
  return Int8Array.from(weights, (weight) => Math.max(-127, Math.min(127, Math.round(weight * scale))));
}
