/** Tests of many like cases take a sample, so that the suite stays quick. `TEST_THOROUGH=1`, as in CI, runs them all. */
export const isThorough = Boolean(process.env.TEST_THOROUGH);
