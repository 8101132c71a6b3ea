// Tests that each have a tab in a new profile. Any error in its console fails the test.

const assert = require("node:assert/strict");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { eventually } = require("../eventually.js");
const { startSite } = require("./driver.js");

const TIMEOUT = 60_000;
let site;
before(async () => (site = await startSite()));
after(() => site.stop());

// `use` is given the tab, and a function that opens another in the same profile.
function inBrowser(name, use, options) {
  test(name, async () => {
    const profile = await site.newProfile(options);
    profile.setDefaultTimeout(TIMEOUT);
    const tabs = [];
    const newTab = async () => tabs[tabs.push(await site.newTab(profile)) - 1];
    try {
      await use(await newTab(), newTab);
      for (const tab of tabs) assert.deepEqual(tab.faults, []);
    } finally {
      await profile.close();
    }
  });
}

// Saves a picture in $SCREENSHOTS, if that names a folder.
async function shoot({ page }, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: path.join(folder, `${name}.png`) });
}

module.exports = { eventually, inBrowser, shoot };
