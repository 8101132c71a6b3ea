//! `muskox check`: a grammar's errors, warnings and sizes.

use clap::ValueEnum;
use muskox_gen::parser::Facts;
use muskox_gen::pipeline::Compilation;
use muskox_runtime::diagnostic::{Counts, printable};
use serde::Serialize;

use crate::console::Outcome;
use crate::context::Context;
use crate::grammar::GrammarArgs;
use crate::input;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    grammar: GrammarArgs,

    /// What to print besides the errors and warnings
    #[arg(long, default_value = "summary")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// One line, if there are no errors
    Summary,
    /// The sizes as one object, also if there are conflicts
    Json,
}

#[derive(Serialize)]
struct Sizes {
    rules: usize,
    terminals: usize,
    nonterminals: usize,
    states: usize,
    shift_reduce: usize,
    reduce_reduce: usize,
    lexer_rules: usize,
    modes: usize,
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    let compilation = args.grammar.compile(context)?;
    let outcome = context.console.report(&compilation.diagnostics, &compilation.sources);
    context.console.print(|out| match (args.format, sizes(&compilation)) {
        (Format::Json, Some(sizes)) => writeln!(out, "{}", serde_json::to_string(&sizes)?),
        (Format::Summary, Some(sizes)) if outcome.is_ok() => {
            let name = input::name(&args.grammar.grammar);
            let counts: Counts = compilation.diagnostics.iter().collect();
            writeln!(out, "{}: {counts} ({})", printable(&name), sizes.summary())
        }
        _ => Ok(()),
    })?;
    outcome
}

fn sizes(compilation: &Compilation) -> Option<Sizes> {
    let Facts { rules, terminals, nonterminals, states, shift_reduce, reduce_reduce } =
        compilation.built.parser()?.facts;
    let input = compilation.input.as_ref()?;
    let lexer_rules = input.lexer_rules();
    let modes = input.grammar.modes.len();
    Some(Sizes {
        rules,
        terminals,
        nonterminals,
        states,
        shift_reduce,
        reduce_reduce,
        lexer_rules,
        modes,
    })
}

impl Sizes {
    fn summary(&self) -> String {
        let counts = [
            (self.lexer_rules, "token rule"),
            (self.rules, "production"),
            (self.states, "parser state"),
        ];
        let parts = counts.into_iter().filter(|&(count, _)| count > 0);
        let plural = |(count, what)| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        parts.map(plural).collect::<Vec<_>>().join(", ")
    }
}
