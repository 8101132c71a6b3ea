// Drives the built playground as its user would.

const zlib = require("node:zlib");
const { launch, watchForFaults } = require("../chromium.js");

const WIDE = { width: 1360, height: 820 };

const linkToJson = (json) => `#v1.${zlib.deflateSync(json).toString("base64url")}`;

function linkTo(grammar, input, pattern = "") {
  const files = [{ name: "test.mox", text: grammar }];
  return linkToJson(JSON.stringify({ title: "Test", files, input, pattern }));
}

function workIn(address) {
  return JSON.parse(zlib.inflateSync(Buffer.from(address.split("#v1.")[1], "base64url")));
}

// One tab.
class Playground {
  constructor(page, home) {
    this.page = page;
    this.home = home;
    this.faults = watchForFaults(page, home);
    this.grammar = page.locator("#grammar .cm-content:visible");
    this.input = page.locator("#input .cm-content");
    this.status = page.locator("#grammar footer");
    this.notice = page.locator("#notice p");
  }

  async visit(link = "") {
    await this.page.goto(this.home + link);
    await this.compiled();
  }

  compiled() {
    return this.page.locator("#grammar footer:is(.good, .bad)").waitFor({ state: "attached" });
  }

  async choose(title) {
    const entry = await this.page.evaluate(() => navigation.currentEntry.key);
    await this.page.click("#open");
    await this.page.locator("#menu").getByRole("button", { name: title, exact: true }).click();
    await this.page.waitForFunction((old) => navigation.currentEntry.key !== old, entry);
    await this.compiled();
  }

  openTab(name) {
    return this.page.locator("#results > header a", { hasText: name }).click();
  }

  // The rows in view, of the tree or of the tokens.
  rows(selector = "") {
    return this.page.locator(`.row${selector}:visible`).allTextContents();
  }

  async textOf(editor) {
    return (await editor.locator(".cm-line").allTextContents()).join("\n");
  }

  marked(className) {
    return this.input.locator(`.${className}`).allTextContents();
  }

  problems(pane) {
    return this.page.locator(`#${pane} .problems .explanation`).allTextContents();
  }

  async replace(editor, text) {
    await editor.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async append(editor, keys) {
    await editor.press("Control+End");
    await this.page.keyboard.type(keys);
  }

  // Selects the first `text` in an editor, with the editor's own search.
  async select(editor, text) {
    await editor.press("Control+Home");
    await editor.press("Control+f");
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
    await this.page.keyboard.press("Escape");
  }
}

// The site on its server, and a browser to open it in.
async function startSite() {
  const { serve } = await import("../../../playground/scripts/serve.js");
  const server = await serve(0);
  const browser = await launch();
  return {
    // A browser's profile, with storage of its own.
    newProfile: (options) => browser.newContext({ viewport: WIDE, ...options }),
    newTab: async (profile) => new Playground(await profile.newPage(), server.address),
    stop: () => Promise.all([browser.close(), server.stop()]),
  };
}

module.exports = { linkTo, linkToJson, startSite, workIn };
