// Links and drafts: what is written is never lost.

const assert = require("node:assert/strict");
const { randomBytes } = require("node:crypto");
const { linkTo, linkToJson, workIn } = require("./driver.js");
const { eventually, inBrowser, shoot } = require("./harness.js");

const DIGITS = "token Digit = /[0-9]/; File = Digit*;";
// These two are as version 1 wrote them. People keep such things, so neither may ever be changed.
const FIRST_LINK =
  "#v1.eJwlyzEKg0AQBdCrDL8MmxgkjSt2wRPYiYXFRIasq2S_IIh3D4vtg3eAxqDw6DQRDh8LmuD7A3Gcs1MTH_Oyw4G6M8vy1Shvm4zSSNE_79VQ1NJaUGkuv9U4BweL65bHq4TDOpL6i_DA-QfaISS7";
const FIRST_DRAFT = `{"version":1,"saved":1,"work":{"title":"Kept","files":[{"name":"a.mox","text":"File = \\"é\\";"}],"input":"é","pattern":""}}`;

const inputOf = (tab) => tab.textOf(tab.input);
const inputInAddress = (tab) => workIn(tab.page.url()).input;

async function fillStorage(tab) {
  await tab.page.evaluate(() => {
    let filler = "";
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {}
    }
  });
}

// Pastes more than a link can hold, and returns that.
async function pasteNoise(tab) {
  const noise = randomBytes(900_000)
    .toString("base64")
    .replace(/.{100}/g, "$&\n");
  await tab.input.evaluate((editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, noise);
  return noise;
}

async function storedInputs({ page }) {
  const drafts = await page.evaluate(() => Object.values(localStorage));
  return drafts.map((draft) => JSON.parse(draft).work.input).sort();
}

inBrowser(
  "a link carries the work to another browser",
  async (tab, newTab) => {
    await tab.visit();
    await tab.choose("JSX");
    await tab.replace(tab.input, "<b>é😀</b>");
    await tab.page.fill("#pattern", "<b>$$$</b>");
    await tab.page.click("#share");
    assert.match(await tab.notice.textContent(), /is copied/);
    const link = await tab.page.evaluate(() => navigator.clipboard.readText());
    assert.deepEqual(
      workIn(link).files.map((it) => it.name),
      ["jsx.mox", "javascript.mox", "parts/angles.mox"],
    );
    await tab.page.evaluate(() => localStorage.clear());
    await tab.page.close();

    const other = await newTab();
    await other.visit(new URL(link).hash);
    await eventually(() => other.marked("match"), ["<b>é😀</b>"]);
    assert.deepEqual(await storedInputs(other), []);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

inBrowser("links and drafts of version 1 open", async (tab, newTab) => {
  await tab.visit(FIRST_LINK);
  await eventually(() => tab.rows(), ["File", "Digit 4", "Digit 2"]);
  await tab.page.evaluate(
    (draft) => localStorage.setItem("muskox-playground/1", draft),
    FIRST_DRAFT,
  );
  const other = await newTab();
  await other.visit();
  await eventually(() => other.rows(), ["File", '"é"']);
});

inBrowser("work survives a reload at once, another start, and a link", async (tab) => {
  await tab.visit(linkTo(DIGITS, "1"));
  await tab.append(tab.input, "2");
  await tab.page.reload();
  await eventually(() => inputOf(tab), "12");
  await tab.append(tab.input, "3");
  await tab.choose("JSON");
  await tab.page.goBack();
  await eventually(() => inputOf(tab), "123");
  await tab.append(tab.input, "4");
  await tab.visit(linkTo(DIGITS, "9"));
  await eventually(() => inputOf(tab), "9");
  assert.deepEqual(await storedInputs(tab), ["1234"]);

  await tab.page.click("#open");
  await tab.page.click("#menu section:first-child button");
  await eventually(() => inputOf(tab), "1234");
  await tab.page.click("#open");
  tab.page.once("dialog", (dialog) => dialog.accept());
  await tab.page.click("#menu .remove");
  assert.deepEqual(await storedInputs(tab), []);
});

inBrowser("two tabs on one draft keep both texts", async (tab, newTab) => {
  await tab.visit(linkTo(DIGITS, "1"));
  await tab.append(tab.input, "2");
  await eventually(() => storedInputs(tab), ["12"]);
  const other = await newTab();
  await other.visit();
  await other.append(other.input, "3");
  await eventually(() => storedInputs(tab), ["12", "123"]);
  await tab.page.reload();
  await eventually(() => inputOf(tab), "12");
});

inBrowser("a bad link says what is wrong, and stays in the address", async (tab) => {
  const good = linkTo(DIGITS, "1");
  const cut = "it is damaged, or has been cut short";
  for (const [link, cause] of [
    [good.slice(0, -3), cut],
    [`${good.slice(0, 30)}AAAA${good.slice(34)}`, cut],
    ["#v1.%%%", cut],
    [linkToJson(" ".repeat(20_000_000)), "it is too large"],
    [linkToJson('{"files":[]}'), "it does not hold a grammar and an input"],
    [good.replace("#v1", "#v2"), "it was made by a later version of the playground"],
    ["#nonsense", "it is damaged"],
  ]) {
    await tab.page.goto("about:blank");
    await tab.visit(link);
    assert.equal(await tab.notice.textContent(), `This link cannot be opened: ${cause}.`);
    assert.equal(tab.page.url(), tab.home + link);
    assert.equal(await tab.page.textContent("#open"), "Calculator");
  }
  await shoot(tab, "bad-link");
});

inBrowser("a draft that cannot be read is named, and left alone", async (tab, newTab) => {
  await tab.visit();
  const later = FIRST_DRAFT.replace('"version":1', '"version":2');
  await tab.page.evaluate((draft) => localStorage.setItem("muskox-playground/1", draft), later);
  const other = await newTab();
  await other.visit();
  await other.page.click("#open");
  await other.page.click("#menu section:first-child button");
  assert.match(await other.notice.textContent(), /made by a later version/);
  assert.deepEqual(await other.page.evaluate(() => Object.values(localStorage)), [later]);
});

inBrowser("full storage is reported, and the address still keeps the work", async (tab) => {
  await tab.visit(linkTo(DIGITS, "1"));
  await tab.append(tab.input, "2");
  await eventually(() => storedInputs(tab), ["12"]);
  await fillStorage(tab);
  await tab.append(tab.input, "345");
  assert.match(await tab.notice.textContent(), /storage is full/);
  await eventually(() => inputInAddress(tab), "12345");
  await tab.page.reload();
  await eventually(() => inputOf(tab), "12345");
});

inBrowser("work that is too large for a link says so, and is still stored", async (tab) => {
  await tab.visit(linkTo(DIGITS, ""));
  const noise = await pasteNoise(tab);
  await tab.page.click("#share");
  assert.equal(await tab.notice.textContent(), "This work is too large for a link.");
  assert.equal(tab.page.url(), tab.home);
  await tab.page.reload();
  await eventually(async () => (await inputOf(tab)).slice(0, 50), noise.slice(0, 50));
});

inBrowser("work that has no place to be kept is not dropped unasked", async (tab) => {
  await tab.visit(linkTo(DIGITS, ""));
  await fillStorage(tab);
  await pasteNoise(tab);
  const question = tab.page.waitForEvent("dialog").then(async (dialog) => {
    await dialog.dismiss();
    return dialog.message();
  });
  await tab.page.click("#open");
  await tab.page.getByRole("button", { name: "JSON" }).click();
  assert.match(await question, /neither stored nor in a link/);
  assert.equal(await tab.page.textContent("#open"), "Test");
});

inBrowser("nor is it dropped by Back", async (tab) => {
  await tab.visit();
  await tab.choose("JSON");
  await fillStorage(tab);
  await tab.replace(tab.input, "");
  const noise = await pasteNoise(tab);
  const question = tab.page.waitForEvent("dialog", { timeout: 20_000 });
  await tab.page.evaluate(() => history.back());
  await (await question).dismiss();
  await tab.input.press("Control+Home");
  await eventually(async () => (await inputOf(tab)).slice(0, 50), noise.slice(0, 50));

  tab.page.once("dialog", (dialog) => dialog.accept());
  await tab.page.evaluate(() => history.back());
  await eventually(() => tab.page.textContent("#open"), "Calculator");
});

inBrowser("a page that returns from the cache overwrites no newer draft", async (tab) => {
  await tab.visit(linkTo(DIGITS, "1"));
  await tab.append(tab.input, "2");
  await eventually(() => storedInputs(tab), ["12"]);
  // A page is not told of its own writing, as it is not of others' while it is in the cache.
  await tab.page.evaluate(() => {
    const [[key, draft]] = Object.entries(localStorage);
    localStorage.setItem(key, draft.replace('"12"', '"129"'));
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
  });
  await tab.append(tab.input, "3");
  await eventually(() => storedInputs(tab), ["123", "129"]);
});

inBrowser("the warning of a bad link goes when other work is opened", async (tab) => {
  await tab.visit("#v1.abc");
  assert.equal(await tab.notice.count(), 1);
  await tab.choose("JSON");
  assert.equal(await tab.notice.count(), 0);
});
