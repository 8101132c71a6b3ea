//! The list of workloads, with what each measures and the targets that Muskox is held to.

use peers::whole_languages::Work::{Parse, ParseAndWalk};

use crate::race::{Results, Settings};
use crate::{
    Result, builds, derived, examples, inputs, lexing, parsing, processes, ready, recovery,
    scaling, threads,
};

#[derive(Clone, Copy)]
pub enum Measure {
    Speed,
    Time,
    Memory,
}

pub struct Workload {
    pub name: &'static str,
    pub about: &'static str,
    pub measure: Measure,
    /// Beside a peer, the least lead that Muskox must have; beside `muskox`, a limit on its result.
    pub targets: &'static [(&'static str, f64)],
    /// Runs only when asked for.
    pub slow: bool,
    pub run: fn(&Settings) -> Result<Results>,
}

/// The workload of that name, or else the group whose names begin with that word.
pub fn named(name: &str) -> Result<Vec<&'static Workload>> {
    let in_group = |workload: &Workload| workload.name.split('-').next() == Some(name);
    let chosen = WORKLOADS.iter().filter(|workload| workload.name == name || in_group(workload));
    let chosen: Vec<_> = chosen.collect();
    if chosen.is_empty() {
        return Err(format!("there is no workload or option `{name}`; --help lists them").into());
    }
    Ok(chosen)
}

const fn speed(
    name: &'static str,
    about: &'static str,
    targets: &'static [(&'static str, f64)],
    run: fn(&Settings) -> Result<Results>,
) -> Workload {
    Workload { name, about, measure: Measure::Speed, targets, slow: false, run }
}

impl Workload {
    const fn measuring(self, measure: Measure) -> Self {
        Self { measure, ..self }
    }

    const fn slow(self) -> Self {
        Self { slow: true, ..self }
    }
}

/// Quadratic time would give a tenth. The margin is for the caches, which the small input fits.
const LINEAR: &[(&str, f64)] = &[(scaling::SMALL, 0.5)];

const TWO_THREADS: &[(&str, f64)] = &[(threads::ONE_THREAD, 1.5)];

/// What every shipped language is held to.
const TREE_SITTER: (&str, f64) = ("tree-sitter", 20.0);
const READY: &[(&str, f64)] = &[TREE_SITTER];

#[rustfmt::skip]
pub const WORKLOADS: &[Workload] = &[
    speed("lex-c", "SQLite and Lua, file by file",
        &[("logos", 4.0), ("re2c", 3.0)], lexing::c),
    speed("lex-json", "botocore and iso-codes, file by file",
        &[("logos", 1.2), ("re2c", 1.3)], |settings| lexing::json(settings, inputs::json()?)),
    speed("lex-json-minified", "the same without white space",
        &[("logos", 1.2), ("re2c", 1.3)], |settings| lexing::json(settings, inputs::minified_json()?)),
    speed("lex-pascal", "Free Pascal's libraries: caseless, and backs up at `1..5`",
        &[("logos", 2.5)], lexing::pascal),
    speed("lex-python", "Python's library: Unicode names",
        &[("logos", 2.0)], lexing::python),
    speed("lex-sql", "PostgreSQL's tests: 460 caseless keywords",
        &[("logos", 2.2)], lexing::sql),
    speed("lex-interpolation", "a mode is pushed or popped every few tokens",
        &[("flex", 1.0)], lexing::interpolation),
    speed("lex-hooks", "C, with a hook that picks the kind of every name",
        &[("flex", 1.0)], lexing::hooks),

    speed("derive-c", "the derive's iterator into a `match`, on lex-c's files",
        &[("logos", 1.5)], |settings| derived::pull(settings, inputs::c()?)),
    speed("derive-short", "the same on strings of 80 bytes",
        &[("logos", 1.0)], |settings| derived::pull(settings, inputs::short_c()?)),
    speed("derive-whole", "the derive's `read_all`, on lex-c's files",
        &[("muskox, as lex-c", 0.97), ("logos", 3.0)], lexing::derived),

    speed("parse-oberon", "a generated program of 10 MB; with huge pages, bison's target is 3.5",
        &[("flex+bison", 2.5), ("logos+lalrpop", 3.0)], parsing::oberon),
    speed("parse-json", "botocore and iso-codes, text to tree",
        &[("logos+lalrpop", 1.3), TREE_SITTER], parsing::json),
    speed("parse-c", "Lua after `cc -E`, with hooks that track typedef names",
        &[("tree-sitter", 15.0)], |settings| examples::c(settings, Parse)),
    speed("parse-go", "Go's own source, where line breaks end statements",
        READY, |settings| ready::parse(settings, "go", Parse)),
    speed("parse-java", "the JDK's sources",
        READY, |settings| ready::parse(settings, "java", Parse)),
    speed("parse-javascript", "ESLint, webpack and three.js, with splits and contextual tokens",
        &[("oxc", 1.5), TREE_SITTER], |settings| ready::parse(settings, "javascript", Parse)),
    speed("parse-jsx", "components for React",
        READY, |settings| ready::parse(settings, "jsx", Parse)),
    speed("parse-lua", "Nmap's scripts and their library",
        READY, |settings| ready::parse(settings, "lua", Parse)),
    speed("parse-python", "Python's library, with layout and soft keywords",
        &[("ruff", 3.0), TREE_SITTER], |settings| ready::parse(settings, "python", Parse)),
    speed("parse-rust", "Rust's compiler and library",
        &[("rust-analyzer", 8.0), TREE_SITTER], |settings| ready::parse(settings, "rust", Parse)),
    speed("parse-toml", "the manifests and settings of Rust's own source",
        READY, |settings| ready::parse(settings, "toml", Parse)),
    speed("parse-tsx", "components for React, with types",
        READY, |settings| ready::parse(settings, "tsx", Parse)),
    speed("parse-typescript", "RxJS, Zod and TypeScript's declarations",
        &[("oxc", 1.2), TREE_SITTER], |settings| ready::parse(settings, "typescript", Parse)),

    speed("walk-oberon", "parse-oberon, then a typed walk that reads every field",
        &[("logos+lalrpop", 1.5)], parsing::oberon_and_walk),
    speed("walk-json", "the same for parse-json", &[], parsing::json_and_walk),
    speed("walk-c", "parse-c, then every node with each tool's own visitor",
        &[], |settings| examples::c(settings, ParseAndWalk)),
    speed("walk-go", "parse-go, then every node with each tool's own visitor",
        &[], |settings| ready::parse(settings, "go", ParseAndWalk)),
    speed("walk-java", "parse-java, then every node with each tool's own visitor",
        &[], |settings| ready::parse(settings, "java", ParseAndWalk)),
    speed("walk-javascript", "parse-javascript, then every node with each tool's own visitor",
        &[], |settings| ready::parse(settings, "javascript", ParseAndWalk)),
    speed("walk-jsx", "parse-jsx, then every node with each tool's own visitor",
        &[], |settings| ready::parse(settings, "jsx", ParseAndWalk)),
    speed("walk-lua", "parse-lua, then every node with each tool's own visitor",
        &[], |settings| ready::parse(settings, "lua", ParseAndWalk)),
    speed("walk-python", "parse-python, then every node with each tool's own visitor",
        &[("ruff", 2.0)], |settings| ready::parse(settings, "python", ParseAndWalk)),
    speed("walk-rust", "parse-rust, then every node with each tool's own visitor",
        &[], |settings| ready::parse(settings, "rust", ParseAndWalk)),
    speed("walk-toml", "parse-toml, then every node with each tool's own visitor",
        &[], |settings| ready::parse(settings, "toml", ParseAndWalk)),
    speed("walk-tsx", "parse-tsx, then every node with each tool's own visitor",
        &[], |settings| ready::parse(settings, "tsx", ParseAndWalk)),
    speed("walk-typescript", "parse-typescript, then every node with each tool's own visitor",
        &[], |settings| ready::parse(settings, "typescript", ParseAndWalk)),

    speed("threads-json", "parse-json's files as one array of 50 MB, on two threads", TWO_THREADS, threads::json),
    speed("threads-python", "Python's library as one file of 50 MB", TWO_THREADS, threads::python),
    speed("threads-oberon", "a generated program of 50 MB", TWO_THREADS, threads::oberon),

    speed("yacc-calculator", "lex and yacc files whose actions add up 10 MB of arithmetic",
        &[("flex+bison", 1.5)], crate::actions::calculator),

    speed("recover-clean", "parse-oberon, against a parser that stops at the first error",
        &[("muskox, stopping", 0.97)], recovery::clean),
    speed("recover-typos", "the same with an error every 100 lines, against clean text",
        &[("muskox, clean", 1.0 / 3.0)], recovery::typos),

    speed("scale-backing-up", "every token reads to the end of input, and backs up",
        LINEAR, |settings| scaling::lexer(settings, r#"skip Dash = "-"; token Arrow = /-+>/;"#, &["-"])),
    speed("scale-modes", "a mode stack as deep as the input is long",
        LINEAR, |settings| scaling::lexer(settings,
            r#"token Open = "(" -> push(default); token Close = ")" -> pop;"#, &["(a ", "a) "])),
    speed("scale-nested", "a comment that nests as deep",
        LINEAR, |settings| scaling::lexer(settings, r#"skip Note = "(*" until "*)" nested;"#, &["(* ", "*) "])),
    speed("scale-more", "one token that is put together by `more`",
        LINEAR, |settings| scaling::lexer(settings, r#"token Part = "$" -> more;"#, &["$", "a"])),
    speed("scale-context", "trailing context and anchors on every line",
        LINEAR, |settings| scaling::lexer(settings,
            r#"token Key = /^[a-z]+/ before / *:/; token Colon = /:$/;"#, &["key :\n"])),
    speed("scale-layout", "indentation that opens and closes a block on every line",
        LINEAR, |settings| scaling::lexer(settings, "layout lines(Newline, Indent, Dedent);", &["a\n  b\n"])),
    speed("scale-includes", "an include every few tokens",
        LINEAR, |settings| scaling::lexer(settings, r#"token At = "@" -> call(include);"#, &["@ one or two more words "])),
    speed("scale-checkpoints", "every token is lexed twice", LINEAR, scaling::checkpoints),
    speed("scale-stream", "a reader that gives one huge token", LINEAR, scaling::stream),
    speed("scale-soft-keywords", "soft keywords that nest as deep, each with two readings",
        LINEAR, |settings| scaling::parser(settings,
            r#"soft "await" as Word; E = Word -> Name | "(" E ")" | precedence { E "(" E ")" -> Call; "await" E -> Await; };"#,
            ["await(", "a", ")"])),
    speed("scale-splits", "arrow functions that nest as deep in one another's parameters",
        LINEAR, |settings| scaling::parser(settings,
            r#"E = Word -> Name | Word "=" E -> Assign | "(" E ")" | split("(") Word "=" E ")" "=>" Word -> Arrow;"#,
            ["(a = ", "a", ") => a"])),
    speed("scale-contextual", "a token that is lexed again, and an implied one, on every line",
        LINEAR, |settings| scaling::parser(settings,
            r#"token Regex = /\/[^\/]+\//; contextual Regex; implied End at line_break, eof; File = (Word "=" (Regex | Word "/" Word) End)*;"#,
            ["a = /b'c/\n", "", ""])),
    speed("scale-unclosed-blocks", "recovery where blocks and brackets are left open as deep",
        LINEAR, |settings| scaling::parser(settings,
            r#"layout blocks(Begin, Next, End) after "do" outside "(" ")"; E = (Word | "(" E ")")+ ("do" Begin list(E, Next) End)?;"#,
            ["a (b do ", "a", ""])),
    speed("scale-rule-hooks", "a hook that asks about an empty node in every statement",
        LINEAR, |settings| scaling::parser(settings, r#"File = (Word Mark @look ";")*; Mark = "!"?;"#, ["a; ", "", ""])),
    speed("scale-mistakes", "recovery on 10 MB of Python with a real mistake in every class", LINEAR, recovery::real_mistakes),
    speed("scale-random-tokens", "recovery on 10 MB of Oberon's tokens in no order", LINEAR, recovery::random_tokens),
    speed("scale-random-bytes", "recovery on 10 MB of random bytes", LINEAR, recovery::random_bytes),

    speed("memory-stream", "the peak of a process that lexes 10 GB from a reader",
        &[("muskox", 50.0)], processes::stream_memory).measuring(Measure::Memory).slow(),
    speed("memory-oberon", "the peak of a process that does parse-oberon",
        &[("flex+bison", 1.0)], processes::oberon_memory).measuring(Measure::Memory),

    speed("start-edit", "`muskox parse` of a small file, against rebuilding a C parser",
        &[("flex+bison+cc", 5.0)], processes::edit_and_run).measuring(Measure::Time),
    speed("start-first-use", "the first call of a generated C lexer",
        &[("muskox", 1.0)], processes::first_use).measuring(Measure::Time),
    speed("start-shipped", "`muskox parse tsx` of a small file, from stored tables",
        &[("muskox", 20.0)], processes::shipped_start).measuring(Measure::Time),
    speed("tables-lalr", "PostgreSQL's gram.y, whole process",
        &[("bison", 2.0)], |settings| processes::postgresql_tables(settings, "lalr")).measuring(Measure::Time),
    speed("tables-ielr", "the same for IELR(1)",
        &[("bison", 2.0)], |settings| processes::postgresql_tables(settings, "ielr")).measuring(Measure::Time),

    speed("run-primes", "a process that compiles and runs Primes.obr, against one that only runs C",
        &[("cc -O2", 0.5)], examples::primes).measuring(Measure::Time).slow(),

    speed("build-script", "a clean debug build of the calculator, with a build script",
        &[("logos+lalrpop", 2.0)], builds::with_script).measuring(Measure::Time).slow(),
    speed("build-checked-in", "the same with the generated code checked in",
        &[("logos+lalrpop", 10.0)], builds::checked_in).measuring(Measure::Time).slow(),
];
