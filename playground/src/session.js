// Keeps the panes in step with the work: an edit of the grammar compiles it, a new language or an
// edit of the input parses that, and a new tree or pattern finds the matches.
//
// One worker compiles and another runs the language, so the input is served while a grammar is slow.

import { Rows } from "views/rows.js";
import { Engine } from "./engine/engine.js";
import { GrammarPane } from "./panes/grammar.js";
import { InputPane } from "./panes/input.js";
import { generalProblem } from "./panes/problems.js";
import { Results } from "./results/results.js";

// A longer input may have more rows than a browser can scroll through.
const LONGEST_INPUT = 1_000_000;
const TOO_LONG = "the playground takes up to a million characters; `muskox parse` takes more";
// A compilation that is quicker than this, in milliseconds, does not disturb the status.
const NOTICEABLE = 150;

export class Session {
  #compiler = new Engine();
  #runner = new Engine();
  #grammar;
  #input;
  #results;
  #title;
  // That of the last good grammar.
  #language;

  constructor(onEdit) {
    const edited = (update) => () => {
      update();
      onEdit();
    };
    const pane = (id) => document.getElementById(id);
    this.#grammar = new GrammarPane(
      pane("grammar"),
      this.#runner,
      edited(() => this.#compile()),
    );
    this.#input = new InputPane(pane("input"), {
      onChange: edited(() => this.#parse()),
      onPattern: edited(() => this.#find()),
      onCursor: () => this.#results.followCursor(),
      complete: (text, cursor) => this.#run("completion", { complete: { text, cursor } }),
    });
    const parts = { compiler: this.#compiler, runner: this.#runner, input: this.#input };
    this.#results = new Results(pane("results"), parts);
  }

  get work() {
    const { text: input, pattern } = this.#input;
    return { title: this.#title, files: this.#grammar.files, input, pattern };
  }

  start(module) {
    this.#compiler.start(module);
    this.#runner.start(module);
  }

  open({ title, files, input, pattern }) {
    this.#title = title;
    this.#language = undefined;
    this.#grammar.open(files);
    this.#input.open(input, pattern);
    this.#results.forgetGrammar();
    this.#results.places.resume();
    this.#showNoRows("Compiling the grammar…");
    this.#grammar.showBusy("Compiling…");
    this.#compile();
  }

  async #compile() {
    const { files } = this.#grammar;
    const timer = setTimeout(() => this.#grammar.showBusy("Compiling…"), NOTICEABLE);
    this.#compiler.cancel("view");
    const reply = await this.#compiler.ask("compile", { compile: { files } });
    clearTimeout(timer);
    if (!reply) return;
    this.#language = reply.language ?? this.#language;
    if (!this.#language) this.#showNoRows("The input is parsed once the grammar has no errors.");
    // New cards change the rows' links, even if the language stays.
    else if (reply.automaton) this.#parse();
    this.#results.showGrammar(files, reply);
    const problems = reply.problems ?? [generalProblem(`the generator stopped: ${reply.failure}`)];
    this.#grammar.showOutcome({ ...reply, problems }, Boolean(this.#language));
  }

  async #parse() {
    const { text } = this.#input;
    if (text.length > LONGEST_INPUT) return this.#refuseInput(TOO_LONG);
    this.#runner.cancel("find");
    const reply = await this.#run("parse", { parse: { text } });
    if (!reply) return;
    if (reply.failure) return this.#refuseInput(`the parser stopped: ${reply.failure}`);
    const legend = this.#results.linkedToCards(reply.legend);
    const rows = (buffer) => new Rows(new Uint32Array(buffer), legend, text);
    const [tree, tokens] = [rows(reply.tree), rows(reply.tokens)];
    if (tree.length) this.#results.tree.showRows(tree);
    else
      this.#results.tree.showMessage("This grammar has no syntax rules, so it gives only tokens.");
    this.#results.tokens.showRows(tokens);
    this.#input.showParse(tokens, reply.problems);
    this.#find();
  }

  async #find() {
    const { text, pattern } = this.#input;
    this.#runner.cancel("find");
    if (!pattern.trim() || text.length > LONGEST_INPUT) return this.#input.showMatches({});
    const reply = await this.#run("find", { find: { text, pattern } });
    if (reply) this.#input.showMatches({ error: reply.failure, ...reply });
  }

  // Asks about the input, if there is a language to read it in.
  #run(topic, request) {
    return this.#language && this.#runner.ask(topic, request, this.#language);
  }

  #refuseInput(why) {
    this.#showNoRows("The input has not been parsed.");
    this.#input.showParse(null, [generalProblem(why)]);
    this.#input.showMatches({});
  }

  #showNoRows(why) {
    this.#runner.cancel("parse");
    this.#runner.cancel("find");
    this.#results.tree.showMessage(why);
    this.#results.tokens.showMessage(why);
  }
}
