const SCALE = Number(process.env.SLUICE_TEST_SCALE ?? 1);

/** Settings for a property. SLUICE_TEST_SCALE and SLUICE_TEST_SEED make a longer or a different search by hand. */
export const runs = (count) => ({ seed: Number(process.env.SLUICE_TEST_SEED ?? 1), numRuns: count * SCALE });

export const PATIENT = { timeout: 60_000 * SCALE };
