// The starting points and the views, by pointer, by keyboard and on a phone.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { linkTo, linkToJson } = require("./driver.js");
const { eventually, inBrowser, shoot } = require("./harness.js");

const root = path.join(__dirname, "../../..");
const read = (file) => fs.readFileSync(path.join(root, file), "utf8");
const selected = (tab) => tab.rows('[aria-selected="true"]');
const lit = async (tab) => (await tab.marked("lit")).join("");
const titles = (tab) => tab.page.locator("article h2").allTextContents();

inBrowser("the menu has every recipe and language, and each parses its input", async (tab) => {
  await tab.visit();
  await tab.page.click("#open");
  await shoot(tab, "menu");
  const group = (name) =>
    tab.page.locator("#menu section", { hasText: name }).locator("button").allTextContents();
  const [recipes, languages] = [await group("Recipes"), await group("Languages")];
  await tab.page.keyboard.press("Escape");
  assert.equal(recipes.length, read("docs/how-to/recipes.md").match(/^```mox/gm).length);
  const catalog = read("crates/muskox-languages/src/generated/catalog.rs");
  const shipped = Array.from(catalog.matchAll(/name: "(.*)"/g), ([, name]) => name);
  assert.deepEqual(
    languages.map((title) => title.toLowerCase()),
    shipped,
  );

  for (const title of ["Calculator", "Lex and yacc", ...recipes, ...languages]) {
    await tab.choose(title);
    assert.equal(
      await tab.page.locator("#grammar .problems :is(.error, .warning)").count(),
      0,
      title,
    );
    await tab.page.locator("#tree-rows .node").first().waitFor();
    const expected = title === "A known mistake" ? ["write let, not var"] : [];
    assert.deepEqual(await tab.problems("input"), expected, title);
  }
});

inBrowser("the tree and the tokens are linked both ways with the text", async (tab) => {
  await tab.visit();
  await tab.page.locator(".row", { hasText: "statements: Let" }).first().hover();
  assert.equal(await lit(tab), "let outer = 5");
  await tab.input.locator(".number", { hasText: "3.14" }).click();
  await eventually(() => selected(tab), ["digits: Number 3.14"]);
  assert.equal(await lit(tab), "");
  await tab.select(tab.input, "inner ^ 2");
  await eventually(() => selected(tab), ["right: Binary"]);

  await tab.page.locator('.row[aria-selected="true"] .fold').click();
  assert.deepEqual((await tab.rows()).slice(-2), ["right: Binary", '")"']);
  await tab.append(tab.input, "; 7");
  await eventually(() => selected(tab), ["digits: Number 7"]);
  assert.deepEqual(await tab.rows('[aria-expanded="false"]'), ["right: Binary"]);

  await tab.openTab("Tokens");
  assert.deepEqual(await selected(tab), ["Number 7"]);
  await tab.page.keyboard.press("Home");
  assert.deepEqual((await tab.rows()).slice(0, 3), [
    "Comment # The area of a ring.",
    'Space "\\n"',
    '"let"',
  ]);
  assert.equal(await lit(tab), "# The area of a ring.");
  await shoot(tab, "tokens");
});

inBrowser("a lexer alone has tokens and no tree", async (tab) => {
  await tab.visit(linkTo("token Number = /[0-9]+/;", "12?"));
  await eventually(() => tab.page.innerText("#results"), /no syntax rules/);
  await tab.openTab("Tokens");
  assert.deepEqual(await tab.rows(), ["Number 12", "error ?"]);
  assert.equal((await tab.problems("input")).length, 1);
});

inBrowser("a pattern marks its matches as the text changes", async (tab) => {
  await tab.visit();
  await tab.page.fill("#pattern", "$X ^ 2");
  await eventually(() => tab.marked("match"), ["outer ^ 2", "inner ^ 2"]);
  await tab.page.locator(".row", { hasText: "statements: Let" }).last().click();
  await shoot(tab, "playground");
  await tab.append(tab.input, "+ 9 ^ 2");
  await eventually(() => tab.page.textContent("output"), "3 matches");
  await tab.page.press("#pattern", "Shift+Enter");
  assert.deepEqual([await tab.page.textContent("output"), await lit(tab)], ["3 of 3", "9 ^ 2"]);
  await tab.page.fill("#pattern", "^ ^");
  await eventually(() => tab.page.textContent(".pattern-error"), /pattern/);
  assert.deepEqual(await tab.marked("match"), []);
});

inBrowser(
  "a conflict has its two readings, and a fix",
  async (tab) => {
    await tab.visit();
    await tab.choose("A conflict");
    assert.match(await tab.page.innerText("#results"), /once the grammar has no errors/);
    await tab.openTab("Conflicts");
    const readings = /One reading.*else Statement \].*Another.*\] else Statement/s;
    assert.match(await tab.page.innerText("article"), readings);
    await shoot(tab, "conflict-dark");
    await tab.page.click("#grammar .fix");
    await eventually(() => tab.page.innerText(".cards"), "There are no conflicts.");
    await tab.openTab("Tree");
    await eventually(() => tab.rows(), /otherwise: Do/);
  },
  { colorScheme: "dark" },
);

inBrowser("the diagrams and the Rust follow the grammar, and Back returns", async (tab) => {
  const cards = tab.page.locator(".cards");
  const top = () => cards.evaluate((it) => it.scrollTop);
  await tab.visit();
  await tab.openTab("Diagrams");
  await eventually(() => titles(tab), ["Program", "Statement", "Expr"]);
  await shoot(tab, "diagrams");
  await cards.evaluate((it) => (it.scrollTop = 400));
  await tab.page.locator("svg a", { hasText: "→ Negate" }).dispatchEvent("click");
  assert.match(await tab.page.innerText(".target"), /^Negate.*operand\(\)\s+Expr<'t>/s);
  await tab.select(tab.grammar, "operand");
  await tab.page.keyboard.insertText("type");
  await eventually(() => tab.page.innerText(".target"), /r#type\(\)/);

  await tab.page.goBack();
  const place = async () => [await titles(tab), await top()];
  await eventually(place, [["Program", "Statement", "Expr"], 400]);
  assert.match(await tab.textOf(tab.grammar), /"-" type:Expr/);
  await tab.page.reload();
  await eventually(top, 400);
  assert.match(await tab.textOf(tab.grammar), /"-" type:Expr/);

  await tab.openTab("Rust");
  const rust = tab.page.locator("#results .cm-content");
  await eventually(() => tab.textOf(rust), /fn parse_program/);
  await shoot(tab, "rust");
  await tab.append(tab.grammar, "start Expr;");
  await eventually(() => tab.textOf(rust), /fn parse_expr/);
});

inBrowser("the diagrams and the Rust are those of the last good grammar", async (tab) => {
  await tab.visit();
  await tab.append(tab.grammar, "(");
  await eventually(() => tab.status.textContent(), /last good grammar/);
  await tab.openTab("Diagrams");
  await eventually(() => titles(tab), ["Program", "Statement", "Expr"]);
  await tab.openTab("Rust");
  await eventually(() => tab.textOf(tab.page.locator("#results .cm-content")), /fn parse_program/);
});

inBrowser("a row leads to its own card, though a conflict has moved that", async (tab) => {
  await tab.visit(linkTo('File = Item*; Item = "a";', "a"));
  await eventually(() => tab.rows(), ["File", "Item", '"a"']);
  await tab.replace(tab.grammar, 'File = Pair*; Pair = Item Item?; Item = "a";');
  await eventually(() => tab.status.textContent(), /last good grammar/);
  const row = tab.page.locator("#tree-rows .row", { hasText: "Item" });
  await eventually(() => row.locator("a").getAttribute("href"), /Item/);
  await row.click();
  await tab.page.keyboard.press("Enter");
  await eventually(async () => (await titles(tab))[0], "Item");
});

inBrowser("users' text stays text", async (tab) => {
  const markup = "</script><img src=x onerror=alert(1)>&amp;";
  const grammar = `/// ${markup}\nPage = "${markup}" | #[error("${markup}")] "x";`;
  const files = [{ name: `${markup}.mox`, text: grammar }];
  await tab.visit(linkToJson(JSON.stringify({ title: markup, files, input: markup, pattern: "" })));
  for (const name of ["Tree", "Tokens", "Diagrams"]) {
    await tab.openTab(name);
    await eventually(async () => (await tab.page.innerText("#results")).includes(markup), true);
  }
  await tab.replace(tab.input, "x");
  await tab.page.fill("#pattern", markup + markup);
  await eventually(() => tab.problems("input"), [markup]);
  await eventually(() => tab.page.evaluate(() => localStorage.length), 1);
  await tab.page.click("#open");
  assert.ok((await tab.page.innerText("#menu")).includes(markup));
  assert.equal(await tab.page.locator('img[src="x"]').count(), 0);
});

inBrowser("the keyboard alone reaches everything", async (tab) => {
  const { keyboard } = tab.page;
  const focused = () =>
    tab.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  async function tabThrough(names) {
    for (const name of names) {
      await keyboard.press("Tab");
      assert.equal(await focused(), name);
    }
  }
  await tab.visit();
  await tabThrough(["Calculator"]);
  await keyboard.press("Enter");
  await tabThrough(["Calculator", "A conflict"]);
  await keyboard.press("Enter");
  await tab.page.waitForSelector(".fix");
  await tabThrough([
    "Copy link",
    "conflict.mox",
    "Format",
    "conflict.mox",
    "error at Line 9",
    "Fix",
  ]);
  await keyboard.press("Enter");
  await eventually(() => tab.rows(), /If/);
  await tabThrough(["Width of the grammar"]);
  const width = async () => (await tab.page.locator("#grammar").boundingBox()).width;
  const before = await width();
  await keyboard.press("ArrowLeft");
  assert.ok((await width()) < before);
  await tabThrough([
    "Pattern",
    "Input",
    "Height of the input",
    "Tree",
    "Tokens",
    "Diagrams",
    "Conflicts0",
    "Rust",
    "Tree",
  ]);
  for (const key of ["End", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) await keyboard.press(key);
  assert.deepEqual(
    [await selected(tab), await lit(tab)],
    [["then: If"], "if late then snack else cook"],
  );
  await keyboard.press("Enter");
  assert.equal(await tab.page.textContent(".target h2"), "If");
});

inBrowser(
  "a phone shows one side at a time, and nothing is wider than it",
  async (tab) => {
    const overflows = () =>
      [...document.querySelectorAll("html, nav, .pane, .cards, #menu")].some(
        (it) => it.scrollWidth > it.clientWidth,
      );
    const check = async (name) => {
      assert.equal(await tab.page.evaluate(overflows), false, name);
      await shoot(tab, `phone-${name}`);
    };
    await tab.visit();
    assert.deepEqual([await tab.grammar.isVisible(), await tab.input.isVisible()], [true, false]);
    await check("grammar");
    await tab.page.tap('#sides [value="input"]');
    assert.deepEqual([await tab.grammar.isVisible(), await tab.input.isVisible()], [false, true]);
    await tab.page.locator(".row", { hasText: "outer" }).first().tap();
    assert.equal(await lit(tab), "outer");
    await check("tree");
    await tab.openTab("Diagrams");
    await tab.page.waitForSelector("article");
    await check("diagrams");
    await tab.page.tap("#open");
    await check("menu");

    const files = Array.from({ length: 40 }, (_, index) => ({ name: `${index}.mox`, text: "" }));
    await tab.visit(linkToJson(JSON.stringify({ title: "Many", files, input: "", pattern: "" })));
    await eventually(() => tab.page.textContent("#open"), "Many");
    assert.ok((await tab.page.locator("#grammar header").boundingBox()).height < 100);
  },
  { viewport: { width: 360, height: 720 }, hasTouch: true },
);
