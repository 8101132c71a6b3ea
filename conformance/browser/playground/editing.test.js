// The two editors: colours, problems, fixes and completion, and grammars that are bad or slow.

const assert = require("node:assert/strict");
const { linkTo } = require("./driver.js");
const { eventually, inBrowser, shoot } = require("./harness.js");

const WORDS = `skip Space = /\\s+/;
token Word = /[\\p{L}😀]+/;
File = items:Item*;
Item = "say" word:Word ";";`;

const completions = (tab) => tab.page.locator(".cm-completionLabel").allTextContents();

// The editor takes no completion in its first moments, lest a key for the text should pick one.
async function accept(tab, key) {
  await tab.page.waitForTimeout(150);
  await tab.page.keyboard.press(key);
}

inBrowser("an input has colours, errors, fixes and completions", async (tab) => {
  await tab.visit(linkTo(WORDS, "say é😀 say b;"));
  await eventually(() => tab.marked("keyword"), ["say", "say"]);
  await eventually(() => tab.problems("input"), /^expected ;, found say.*insert ;$/);
  assert.deepEqual(await tab.marked("cm-lintRange-error"), ["say"]);
  assert.deepEqual(await tab.rows(":has(.flaw)"), ['missing ";"']);
  await tab.page.click("#input .fix");
  assert.equal(await tab.textOf(tab.input), "say é😀; say b;");
  await eventually(() => tab.problems("input"), []);

  await tab.append(tab.input, " s");
  await eventually(() => completions(tab), ["say"]);
  await accept(tab, "Enter");
  await tab.page.keyboard.type(" é");
  await eventually(() => completions(tab), ["é😀"]);
  await shoot(tab, "completion");
  await accept(tab, "Tab");
  await eventually(() => tab.page.locator('#input [aria-busy="false"] .fix').count(), 1);
  await tab.page.keyboard.press("Control+.");
  assert.equal(await tab.textOf(tab.input), "say é😀; say b; say é😀;");
});

inBrowser("a grammar has them too, and the last good one stays in use", async (tab) => {
  await tab.visit(linkTo(WORDS, "say a;"));
  await eventually(() => tab.grammar.locator(".keyword").allTextContents(), ["skip", "token"]);
  await tab.select(tab.grammar, '";";');
  await tab.page.keyboard.type('";" | Wo');
  await eventually(() => completions(tab), ["Word", "word"]);
  await tab.page.keyboard.type("rt;");
  await eventually(() => tab.problems("grammar"), /Wort.*did you mean Word\?/);
  assert.equal(await tab.status.textContent(), "1 error. The last good grammar stays in use.");

  await tab.append(tab.input, " say b; c");
  await eventually(() => tab.rows(), /word: Word b/);
  await eventually(async () => (await tab.problems("input")).length, 1);
  await shoot(tab, "errors");
  await tab.page.click("#grammar .fix");
  await eventually(() => tab.problems("grammar"), []);
  await eventually(() => tab.problems("input"), []);
  assert.match(await tab.status.textContent(), /^\d+ states, built in \d+ ms$/);
});

inBrowser("a grammar is formatted, or else says why not", async (tab) => {
  await tab.visit(linkTo('File="a"   "b" ;', "ab"));
  await tab.page.click(".format");
  await eventually(() => tab.textOf(tab.grammar), 'File = "a" "b";\n');
  await tab.append(tab.grammar, "(");
  await tab.page.click(".format");
  assert.match(await tab.notice.textContent(), /^It cannot be formatted: expected/);
});

inBrowser("a problem in a second file leads there", async (tab) => {
  await tab.visit();
  await tab.choose("Lex and yacc");
  const file = (name) => tab.page.locator("#grammar nav button", { hasText: name });
  await file("calculator.l").click();
  await tab.append(tab.grammar, "{nothing} ;");
  await file("calculator.y").click();
  await tab.page.locator(".error .where", { hasText: "calculator.l:" }).click();
  assert.equal(await file("calculator.l").getAttribute("aria-current"), "true");
  assert.match(await tab.page.evaluate(() => `${getSelection()}`), /nothing/);
});

// Makes each worker do `fault` in place of a request that mentions `word`.
async function sabotage(tab, word, fault) {
  const wrap = `const answer = onmessage;
    onmessage = (event) => JSON.stringify(event.data).includes("${word}") ? (${fault})() : answer(event);`;
  for (const worker of tab.page.workers()) await worker.evaluate(`{ ${wrap} }; undefined`);
}

inBrowser("a grammar that never ends holds up neither the input nor the next", async (tab) => {
  await tab.visit(linkTo(WORDS, "say a;"));
  await eventually(() => tab.rows(), /word: Word a/);
  await sabotage(tab, "compile", () => {
    for (;;);
  });
  await tab.append(tab.grammar, " ");
  await eventually(() => tab.status.textContent(), "Compiling…");
  await tab.append(tab.input, " say b;");
  await eventually(() => tab.rows(), /word: Word b/);
  assert.equal(await tab.status.textContent(), "Compiling…");
  await tab.replace(tab.grammar, WORDS.replaceAll("Item", "Saying"));
  await eventually(() => tab.rows(), /items: Saying/);
});

inBrowser("a worker that breaks down is reported and replaced", async (tab) => {
  await tab.visit(linkTo(WORDS, "say a;"));
  await eventually(() => tab.rows(), /word: Word a/);
  await sabotage(tab, "fatal", () => postMessage({ failure: "out of memory" }));
  await tab.replace(tab.input, "say fatal;");
  await eventually(() => tab.problems("input"), ["the parser stopped: out of memory"]);
  await tab.append(tab.input, " ");
  await eventually(() => tab.rows(), /word: Word fatal/);
});

inBrowser("cards that could not be made say so in every section", async (tab) => {
  await tab.visit(linkTo(WORDS, "say a;"));
  await sabotage(tab, "cards", () => postMessage({ failure: "out of memory" }));
  for (const name of ["Diagrams", "Conflicts"]) {
    await tab.openTab(name);
    await eventually(() => tab.page.innerText(".cards"), /could not be made: out of memory/);
  }
});

inBrowser("what is past a limit is refused by name, and its text is kept", async (tab) => {
  await tab.visit(linkTo(WORDS, "say a;".repeat(200_000)));
  await eventually(() => tab.problems("input"), /up to a million characters/);
  await tab.replace(tab.input, "say a;");
  for (const [grammar, message] of [
    [`File = ${"(".repeat(5000)}"a"${")".repeat(5000)};`, /nest/],
    ["token Huge = /[01]*1[01]{30}/;", /states/],
    [`// ${"x".repeat(70)}\n`.repeat(60_000), /under 4 MiB/],
  ]) {
    await tab.visit(linkTo(grammar, "a"));
    await eventually(() => tab.problems("grammar"), message);
    assert.equal((await tab.textOf(tab.grammar)).slice(0, 30), grammar.slice(0, 30));
  }
});

inBrowser("line ends, a byte-order mark and a last line break change no tree", async (tab) => {
  const tree = ["File", "items: Item", '"say"', "word: Word a", '";"'];
  const savings = [
    (text) => `${text}\n`,
    (text) => `${text}\n`.replaceAll("\n", "\r\n"),
    (text) => `\uFEFF${text}`,
  ];
  for (const save of savings) {
    await tab.page.goto("about:blank");
    await tab.visit(linkTo(save(WORDS), save("say\na;")));
    await eventually(() => tab.rows(), tree);
    await eventually(() => tab.grammar.locator(".keyword").allTextContents(), ["skip", "token"]);
    assert.deepEqual(await tab.marked("keyword"), ["say"]);
    assert.equal(await tab.page.locator(".problems li").count(), 0);
  }
  await tab.page.goto("about:blank");
  await tab.visit(linkTo(WORDS, "\uD800 say a;"));
  await eventually(() => tab.rows(), /word: Word a/);
});
