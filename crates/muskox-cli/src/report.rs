//! `muskox report`: a grammar as one page that needs no other file.

use std::path::{Path, PathBuf};

use muskox_runtime::language::Language;
use muskox_workbench::cards::Cards;
use muskox_workbench::report::{self, Sample};

use crate::console::{Failure, Outcome, usage};
use crate::context::Context;
use crate::grammar::{Encoded, GrammarArgs};
use crate::{input, output};

/// A sample's rows take some thirty times its size in the page.
const SAMPLE_LIMIT: usize = 100_000;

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

/// A grammar with conflicts has a report too: that is when it is most wanted.
pub fn run(args: &Args, context: &Context) -> Outcome {
    input::check_streams(args.grammar.paths().chain(&args.sample), context)?;
    let encoded = if args.sample.is_some() { Encoded::Inputs } else { Encoded::Grammar };
    let mut compilation = args.grammar.read(encoded, context)?;
    compilation.build();
    let language = compilation.take_language();
    let mut warnings = Vec::new();
    compilation.editor_tables(&mut warnings);
    compilation.diagnostics.extend(warnings);
    let outcome = context.console.report(&compilation.diagnostics, &compilation.sources);
    let cards = Cards::of(&compilation).ok_or(Failure::Errors)?;
    let sample = args.sample.as_deref().zip(language.as_ref());
    let sample = sample.map(|(path, language)| read_sample(path, language, context)).transpose()?;
    let page = report::page(&input::bare_name(&args.grammar.grammar), &cards, sample.as_ref());
    let inputs = output::files(&compilation.sources).chain(args.sample.as_deref());
    output::save(args.output.as_deref(), &page, inputs, context)?;
    outcome
}

fn read_sample(path: &Path, language: &Language, context: &Context) -> Outcome<Sample> {
    let refuse = |error| context.console.refuse(error);
    if language.starts().len() == 0 || language.tables().lexer.modes.is_empty() {
        return Err(refuse(usage("`--sample` needs a grammar with token rules and syntax rules")));
    }
    let text = input::read_for(language, path, context).map_err(|error| refuse(*error))?;
    if text.len() > SAMPLE_LIMIT {
        let message = format!("`{}` is too long: a sample has at most 100 kB", input::name(path));
        return Err(refuse(usage(message)));
    }
    Ok(Sample::of(&language.parser().with_name(input::bare_name(path)).parse(text)))
}
