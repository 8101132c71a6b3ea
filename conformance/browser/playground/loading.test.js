// Servers that are plain, slow or broken.

const assert = require("node:assert/strict");
const { eventually, inBrowser } = require("./harness.js");

const FIRST_WORK = "**/starts/calculator.json";

inBrowser("a server need not know the type of WebAssembly", async (tab) => {
  await tab.page.route("**/engine.wasm", async (route) =>
    route.fulfill({ response: await route.fetch(), contentType: "application/octet-stream" }),
  );
  await tab.page.goto(tab.home);
  await eventually(() => tab.rows(), /statements: Let/);
});

inBrowser("the menu works though the first example is lost", async (tab) => {
  await tab.page.route(FIRST_WORK, (route) => route.fulfill({ body: "" }));
  await tab.page.goto(tab.home);
  assert.match(await tab.notice.textContent(), /cannot start/);
  assert.ok(await tab.page.isDisabled("#share"));
  await tab.choose("JSON");
  await eventually(() => tab.rows(), /^Document/);
});

inBrowser("a first example that comes late replaces no choice", async (tab) => {
  const held = new Promise((resolve) => tab.page.route(FIRST_WORK, resolve));
  await tab.page.goto(tab.home);
  await tab.choose("JSON");
  const arrived = tab.page.waitForEvent("requestfinished", (it) => /calculator/.test(it.url()));
  await (await held).continue();
  await arrived;
  await tab.replace(tab.input, "true");
  await eventually(() => tab.rows(), /^Document.*true/);
});
