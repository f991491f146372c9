/** Names the tests that did not run, which the default reporter only counts. */
export default class SkipReporter {
  onTestRunEnd(modules) {
    for (const module of modules) {
      for (const test of module.children.allTests('skipped')) {
        const { note } = test.result();
        console.log(`Skipped: ${module.relativeModuleId} > ${test.fullName}${note ? ` (${note})` : ''}`);
      }
    }
  }
}
