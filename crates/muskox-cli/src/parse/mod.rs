//! `muskox parse`: the tree of each input.

mod formats;
mod spelt;
mod ties;
mod trace;

use clap::ValueEnum;
use muskox_gen::check;
use muskox_gen::model::{Grammar, RuleId, Shape};
use muskox_gen::read::Input;
use muskox_runtime::api::Ties;
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Text;

use crate::console::{Outcome, usage};
use crate::context::Context;
use crate::folders::InputArgs;
use crate::grammar::{self, Encoded, GrammarArgs, Runnable};
use crate::watch::{self, Watch};
use crate::{advice, batch, input};
use spelt::Spellings;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    grammar: GrammarArgs,

    #[command(flatten)]
    inputs: InputArgs,

    /// The rule to parse each input as [default: the grammar's first start]
    #[arg(long, value_name = "RULE")]
    start: Option<String>,

    /// Read each input as tokens, spelt as in the grammar and separated by spaces
    #[arg(long)]
    tokens: bool,

    /// How to print the tree
    #[arg(long, default_value = "indented")]
    format: Format,

    /// Print the trivia too, such as white space and comments
    #[arg(long, conflicts_with_all = ["quiet", "trace"])]
    trivia: bool,

    /// In the indented tree, put each child's label before it
    #[arg(long, conflicts_with_all = ["quiet", "trace"])]
    labels: bool,

    /// Build the tree, and print only errors and warnings
    #[arg(long, short)]
    quiet: bool,

    /// Print each shift and reduction, in place of the tree
    #[arg(long, conflicts_with_all = ["format", "quiet"])]
    trace: bool,

    /// Warn wherever an input has several readings, and show them
    #[arg(long)]
    ties: bool,

    /// Parse again whenever the grammar or an input changes
    #[arg(long, short)]
    watch: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A line for each node and token
    Indented,
    /// One line for each input
    Sexp,
    /// One object a line for each input, with offsets and labels
    Json,
    /// A graph for Graphviz
    Dot,
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    if args.labels && !matches!(args.format, Format::Indented) {
        let error = usage("`--labels` is only for the indented tree");
        return Err(context.console.refuse(error.with_help("`--format json` always has labels")));
    }
    input::check_streams(args.grammar.paths().chain(&args.inputs.paths), context)?;
    let mut files = Watch::default();
    if !args.watch {
        return parse_all(args, context, &mut files);
    }
    files.add(args.grammar.paths().chain(&args.inputs.paths));
    watch::repeat(files, context, |files| parse_all(args, context, files))
}

/// The grammar, and for `--tokens` its spellings.
fn load(
    args: &Args,
    context: &Context,
    files: &mut Watch,
) -> Outcome<(Runnable, Option<Spellings>)> {
    let has_start = |stored: &Runnable| {
        args.start.as_ref().is_none_or(|name| stored.language.start(name).is_some())
    };
    if let Some(stored) =
        args.grammar.stored(&args.inputs).filter(|it| has_start(it) && !args.tokens)
    {
        return Ok((stored, None));
    }
    let mut compilation = args.grammar.read_watching(Encoded::Inputs, context, files)?;
    if let Some(Input { grammar, .. }) = &mut compilation.input {
        prepare(grammar, args).map_err(|error| context.console.refuse(*error))?;
    }
    compilation.build();
    if let Some(name) = &args.start {
        let conflicts = compilation.diagnostics.iter_mut().filter(|it| it.code == "conflict");
        let note = format!("`--start` makes `{name}` a start rule, which may be the cause");
        conflicts.filter(|it| it.is_error()).for_each(|it| it.notes.push(note.clone()));
    }
    let language = grammar::take_to_run(&mut compilation, context)?;
    let spellings = args.tokens.then(|| Spellings::new(&compilation, &language));
    Ok((Runnable::new(language, &compilation), spellings))
}

fn parse_all(args: &Args, context: &Context, files: &mut Watch) -> Outcome {
    let (Runnable { language, extensions }, spellings) = load(args, context, files)?;
    let inputs = args.grammar.find(&args.inputs, &extensions, context);
    if args.watch {
        files.add(inputs.files.iter().flatten().chain(&inputs.folders));
    }
    let start = args.start.as_ref().and_then(|name| language.start(name)).unwrap_or_default();
    batch::run(&inputs, &language, context, |job| {
        let (name, text) = (job.name, job.text);
        let parse_text = |text: Text<'static>, ties: &mut Ties| {
            let parser = language.parser().with_start(start).with_name(name).with_ties(ties);
            match &spellings {
                Some(all) => parser.parse_tokens(text.clone(), all.tokens(text.as_bytes())),
                None => parser.parse(text),
            }
        };
        let parse = |ties: &mut Ties| parse_text(text.clone(), ties);
        let mut ties = Ties::default();
        let tree = parse(&mut ties);
        job.report(tree.errors(), tree.sources());
        job.report(tree.warnings(), tree.sources());
        let line_ends =
            advice::on_unseen_line_ends(&tree, |it| parse_text(it, &mut Ties::default()));
        job.report(line_ends.as_slice(), tree.sources());
        if args.ties {
            job.report(&ties::warnings(&tree, ties.count, parse), tree.sources());
        }
        match args.format {
            _ if args.quiet => Ok(()),
            _ if args.trace => job.heading().and_then(|()| trace::write(&tree, start, job.out)),
            Format::Indented => job
                .heading()
                .and_then(|()| write!(job.out, "{}", tree.indented(args.trivia, args.labels))),
            Format::Sexp if args.trivia => writeln!(job.out, "{}", tree.sexp_with_trivia()),
            Format::Sexp => writeln!(job.out, "{}", tree.sexp()),
            Format::Json => formats::json(&tree, job.name, args.trivia, job.out),
            Format::Dot => formats::dot(&tree, job.name, args.trivia, job.out),
        }
    })
}

/// Refuses a grammar that cannot parse text, and makes the rule of `--start` one of its starts.
fn prepare(grammar: &mut Grammar, args: &Args) -> Result<(), Box<Diagnostic>> {
    if grammar.starts.is_empty() {
        let error = usage("this grammar has no syntax rules");
        return Err(error.with_help("to see its tokens, run `muskox lex`").into());
    }
    if grammar.modes.is_empty() && !args.tokens {
        return Err(grammar::no_lexer()
            .with_help("add `--lexer FILE.l`, or parse `--tokens`")
            .into());
    }
    let Some(name) = &args.start else { return Ok(()) };
    let rules = || grammar.rules.iter().enumerate().filter(|it| it.1.shape != Shape::Helper);
    let Some((index, _)) = rules().find(|(_, rule)| rule.name.text == *name) else {
        let mut error = usage(format!("no rule named `{name}` builds a tree"));
        let other = check::closest(name, rules().map(|(_, rule)| &rule.name.text));
        error.help = other.map(|other| format!("did you mean `{other}`?"));
        return Err(error.into());
    };
    if !grammar.starts.contains(&RuleId::new(index)) {
        grammar.starts.push(RuleId::new(index));
    }
    Ok(())
}
