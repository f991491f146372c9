/** Names the tests that did not run, which the default reporter only counts. With SLUICE_TEST_ALL=1 they fail the run. */
export default class SkipReporter {
  onTestRunEnd(modules) {
    let missed = 0;
    for (const module of modules) {
      for (const test of module.children.allTests('skipped')) {
        const { note } = test.result();
        console.log(`Skipped: ${module.relativeModuleId} > ${test.fullName}${note ? ` (${note})` : ''}`);
        if (!module.relativeModuleId.startsWith('test/claude-code/')) missed++;
      }
    }
    if (missed > 0 && process.env.SLUICE_TEST_ALL === '1') {
      console.error(`SLUICE_TEST_ALL=1, but tests outside test/claude-code were skipped: ${missed}`);
      process.exitCode = 1;
    }
  }
}
