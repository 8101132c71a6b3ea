// Starts headless Chromium: the `chromium` on PATH, or else $CHROMIUM.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { chromium } = require("playwright-core");

function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((it) => path.join(it, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(fs.existsSync);
  assert.ok(executablePath, "install chromium, or set CHROMIUM");
  return chromium.launch({ executablePath });
}

// A list that gains each error and warning of the page, and each request outside `home`.
function watchForFaults(page, home) {
  const faults = [];
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) faults.push(message.text());
  });
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    if (!request.url().startsWith(home)) faults.push(`asked for ${request.url()}`);
  });
  return faults;
}

module.exports = { launch, watchForFaults };
