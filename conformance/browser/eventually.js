// An assertion about a page, which may take a moment to hold.

const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");

const PATIENCE = 20_000;

// Waits until `read()` gives `expected`, or text that matches it.
async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const actual = await read();
    try {
      if (expected instanceof RegExp) return assert.match(`${actual}`, expected);
      return assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(25);
  }
}

module.exports = { eventually };
