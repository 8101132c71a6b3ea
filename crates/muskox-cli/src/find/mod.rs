//! `muskox find`: the places in each input that match a pattern, or the input with them rewritten.

mod matches;

use std::io;

use clap::ValueEnum;
use muskox_runtime::diagnostic::{Diagnostic, Severity};
use muskox_runtime::search::{Pattern, Rewrite};
use muskox_runtime::source::Sources;
use muskox_runtime::tree::Tree;

use crate::batch::{self, Job};
use crate::console::{Failure, Outcome, usage};
use crate::context::Context;
use crate::folders::InputArgs;
use crate::grammar::{self, Encoded, GrammarArgs, Runnable};
use crate::{advice, changes, input};

#[derive(clap::Args)]
#[command(mut_arg("paths", |it| it.required(false).default_value(".")))]
pub struct Args {
    #[command(flatten)]
    grammar: GrammarArgs,

    /// Code with holes, in single quotes: $X is a node, $X:Call one of that kind, $_ unnamed, $$$XS a
    /// run of list items, and \$ a dollar
    #[arg(allow_hyphen_values = true)]
    pattern: String,

    #[command(flatten)]
    inputs: InputArgs,

    /// How to print the matches
    #[arg(long, default_value = "lines")]
    format: Format,

    /// Show a diff in which this replaces each match. It may use the pattern's holes
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true, conflicts_with = "format")]
    rewrite: Option<String>,

    /// Change the files, and show no diff
    #[arg(long, requires = "rewrite")]
    write: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The lines that hold a match, with their files and numbers
    Lines,
    /// One object a line for each match
    Json,
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    input::check_streams(args.grammar.paths().chain(&args.inputs.paths), context)?;
    let Runnable { language, extensions } = load(args, context)?;
    let refuse = |name, text: &str, error: Box<Diagnostic>| {
        let mut sources = Sources::new();
        sources.add(name, text);
        _ = context.console.report(&[*error], &sources);
        Failure::Usage
    };
    let pattern = Pattern::new(&language, &args.pattern);
    let pattern = pattern.map_err(|error| refuse("<pattern>", &args.pattern, error))?;
    let rewrite = args.rewrite.as_ref().map(|template| {
        Rewrite::new(pattern.clone(), template)
            .map_err(|error| refuse("<template>", template, error))
    });
    let rewrite = rewrite.transpose()?;
    let mut inputs = args.grammar.find(&args.inputs, &extensions, context);
    if args.write {
        inputs.drop_repeats();
    }
    batch::run(&inputs, &language, context, |job| {
        let is_printed_back = args.write && input::is_stream(job.path);
        let text = job.text.as_bytes();
        let may_match = pattern.may_match(text) || advice::may_hide_words(text, &args.pattern);
        if !may_match && !is_printed_back {
            return Ok(());
        }
        let tree = language.parser().with_name(job.name).parse(job.text.clone());
        let line_ends = advice::on_unseen_line_ends(&tree, |text| language.parse(text));
        job.report(line_ends.as_slice(), tree.sources());
        let found = match pattern.find_within_limit(tree.root()) {
            Ok(found) => found,
            Err(error) => {
                job.report(&[*error], tree.sources());
                return Ok(());
            }
        };
        if let Some(rewrite) = rewrite.as_ref().filter(|_| !found.is_empty()) {
            return rewrite_one(job, &tree, rewrite, args.write);
        }
        job.report(searched_anyway(&tree).as_slice(), tree.sources());
        match args.format {
            _ if args.write => changes::save(job, tree.bytes()),
            _ if rewrite.is_some() => Ok(()),
            Format::Lines => matches::write_lines(job, &tree, &found),
            Format::Json => matches::write_json(job, &tree, &found),
        }
    })
}

fn load(args: &Args, context: &Context) -> Outcome<Runnable> {
    if let Some(stored) = args.grammar.stored(&args.inputs) {
        return Ok(stored);
    }
    let mut compilation = args.grammar.read(Encoded::Inputs, context)?;
    let language = grammar::build_for_text(&mut compilation, context)?;
    if language.starts().len() == 0 {
        return Err(context
            .console
            .refuse(usage("this grammar has no syntax rules, so it has no nodes to find")));
    }
    Ok(Runnable::new(language, &compilation))
}

/// One warning for an input with errors, since a search is not about them.
fn searched_anyway(tree: &Tree<'_>) -> Option<Diagnostic> {
    let first = tree.errors().first()?;
    let mut message = Diagnostic::error(
        "searched-with-errors",
        "this input has errors, so matches may be missed",
    )
    .with_note(format!("the first: {}", first.message));
    message.location = first.location;
    // Advice goes only to errors.
    advice::on_saving(std::slice::from_mut(&mut message), tree.sources(), advice::name_encoding);
    message.severity = Severity::Warning;
    Some(message)
}

fn rewrite_one(
    job: &mut Job<'_>,
    tree: &Tree<'_>,
    rewrite: &Rewrite,
    writes: bool,
) -> io::Result<()> {
    match rewrite.apply(tree, |text| tree.language().parse(text)) {
        Ok(rewritten) => {
            job.report(&rewritten.warnings, tree.sources());
            let show = if writes { changes::save } else { changes::write_diff };
            show(job, rewritten.tree.bytes())
        }
        Err(error) => {
            job.report(&[error.with_note(format!("`{}` is left alone", job.name))], tree.sources());
            Ok(())
        }
    }
}
