//! `muskox report`: a grammar as one page that needs no other file.
//!
//! The page holds its contents as JSON, and its script draws only the cards in view. So a grammar
//! with thousands of states opens as quickly as a small one.

mod automaton;
mod card;
mod cards;
mod diagram;
mod sample;

use std::path::PathBuf;

use muskox_gen::pipeline::Compilation;
use muskox_runtime::diagnostic::{printable, printable_json};
use serde::Serialize;

use crate::console::{Failure, Outcome};
use crate::context::Context;
use crate::grammar::{Encoded, GrammarArgs};
use crate::{input, markup, output};
use automaton::Automaton;
use card::Card;
use cards::Stages;
use sample::Sample;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    grammar: GrammarArgs,

    /// An input to show beside its tree
    #[arg(long, value_name = "INPUT")]
    sample: Option<PathBuf>,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// What the page's script reads.
#[derive(Serialize)]
struct Contents {
    rules: Vec<Card>,
    tokens: Vec<Card>,
    modes: Vec<Card>,
    types: Vec<Card>,
    conflicts: Vec<Card>,
    automaton: Automaton,
    sample: Option<Sample>,
}

/// A grammar with conflicts has a report too: that is when it is most wanted.
pub fn run(args: &Args, context: &Context) -> Outcome {
    input::check_streams(args.grammar.paths().chain(&args.sample), context)?;
    let encoded = if args.sample.is_some() { Encoded::Inputs } else { Encoded::Grammar };
    let mut compilation = args.grammar.read(encoded, context)?;
    compilation.build();
    let language = compilation.take_language();
    let mut warnings = Vec::new();
    let classes = &compilation.editor_tables(&mut warnings);
    let Compilation { input, built, sources, diagnostics } = &mut compilation;
    let grammar = input.as_ref().map(|input| &input.grammar);
    diagnostics.extend(warnings);
    let outcome = context.console.report(diagnostics, sources);
    let (Some(grammar), Some(syntax), Some(schema), Some(parser)) =
        (grammar, built.syntax(), built.schema(), built.parser())
    else {
        return Err(Failure::Errors);
    };
    let stages = Stages { grammar, syntax, schema, parser, sources, classes };
    let sample = args.sample.as_deref().zip(language.as_ref());
    let contents = Contents {
        sample: sample.map(|(path, it)| Sample::read(path, it, context)).transpose()?,
        rules: stages.rules(),
        tokens: stages.tokens(),
        modes: stages.modes(),
        types: stages.types(),
        conflicts: stages.conflicts(),
        automaton: Automaton::new(&stages),
    };
    let page = page(&printable(&input::bare_name(&args.grammar.grammar)), &contents);
    let inputs = output::files(sources).chain(args.sample.as_deref());
    output::save(args.output.as_deref(), &page, inputs, context)?;
    outcome
}

fn page(name: &str, contents: &Contents) -> String {
    let json = serde_json::to_string(contents).expect("the contents have only strings for keys");
    // With no `<` in it, nothing in the JSON can end its element.
    let json = printable_json(&json).replace('<', r"\u003c");
    format!(
        include_str!("page.html"),
        name = markup::escape(name),
        style = include_str!("page.css"),
        script =
            concat!(include_str!("cards.js"), include_str!("sample.js"), include_str!("page.js")),
        contents = json,
    )
}
