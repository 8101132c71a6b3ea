// Runs a test program in Node.js. It can print nothing, so a failure is a trap, whose stack names the test.
import { readFile } from "node:fs/promises";

Error.stackTraceLimit = 40;
let haveRun = false;
const runner = { tests_have_run: () => (haveRun = true) };
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]), { runner });
const status = instance.exports.main(0, 0);
if (status !== 0 || !haveRun) {
  throw new Error(`the tests ended with status ${status}, or none ran`);
}
console.log("the tests pass as WebAssembly");
