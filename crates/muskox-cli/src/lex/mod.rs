//! `muskox lex`: the tokens of each input.

mod chosen;
mod rules;

use std::borrow::Cow;
use std::io;

use clap::ValueEnum;
use muskox_gen::read::mox::quote;
use muskox_runtime::diagnostic::printable_json;
use muskox_runtime::language::Language;
use muskox_runtime::source::{LineColumn, Span, Text};
use muskox_runtime::tables::{ModeId, TokenKind};
use muskox_runtime::tokens::Tokens;
use serde::Serialize;

use crate::batch::{self, Job};
use crate::console::Outcome;
use crate::context::Context;
use crate::folders::InputArgs;
use crate::grammar::{self, Encoded, GrammarArgs, Runnable};
use crate::input;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    grammar: GrammarArgs,

    #[command(flatten)]
    inputs: InputArgs,

    /// Print what is skipped too, so that the tokens cover the input
    #[arg(long)]
    trivia: bool,

    /// The mode, or lex's start condition, in which to begin
    #[arg(long)]
    mode: Option<String>,

    /// For a lex file, ignore the actions and print each match as its rule's number, start and end
    #[arg(long, conflicts_with_all = ["trivia", "format"])]
    rules: bool,

    /// How to print the tokens
    #[arg(long, default_value = "table")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Line and column, offsets, kind and text
    Table,
    /// Kind, start and end, between tabs
    Tsv,
    /// One object a line for each input
    Json,
}

/// A token to print.
struct Row<'r> {
    kind: &'r str,
    span: Span,
    position: LineColumn,
}

#[derive(Serialize)]
struct JsonRow<'r> {
    kind: &'r str,
    start: usize,
    end: usize,
    line: usize,
    column: usize,
    text: Cow<'r, str>,
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    input::check_streams(args.grammar.paths().chain(&args.inputs.paths), context)?;
    if args.rules {
        return rules::run(&args.grammar, &args.inputs, args.mode.as_deref(), context);
    }
    let Runnable { language, extensions } = load(args, context)?;
    let mode = grammar::mode(&language, args.mode.as_deref(), context)?;
    let is_lex_file = args.grammar.lexer.is_some();
    let inputs = args.grammar.find(&args.inputs, &extensions, context);
    batch::run(&inputs, &language, context, |job| {
        let new_lexer = || {
            let mut lexer = language.lexer(job.text.clone()).with_name(job.name);
            if mode != ModeId::DEFAULT {
                lexer.begin(mode);
            }
            lexer
        };
        let mut lexer = new_lexer();
        let mut guesses = Tokens::new();
        lexer.read_all(&mut guesses);
        let tree = chosen::needs_parse(&language, is_lex_file)
            .then(|| language.parser().parse_lexer(new_lexer()));
        match &tree {
            Some(tree) => job.report(&chosen::errors(tree, lexer.diagnostics()), tree.sources()),
            None => job.report(lexer.diagnostics(), lexer.sources()),
        }
        let chosen = tree.map(|tree| chosen::tokens(&language, &tree, &guesses, is_lex_file));
        let tokens = || -> Box<dyn Iterator<Item = (TokenKind, Span)>> {
            match &chosen {
                Some(chosen) => Box::new(chosen.iter().copied()),
                None => Box::new(guesses.iter().map(|token| (token.kind, token.span))),
            }
        };
        let text = job.text;
        let rows = || rows(&language, tokens(), text, args.trivia);
        match args.format {
            Format::Table => table(job, rows),
            Format::Tsv => rows().try_for_each(|Row { kind, span, .. }| {
                writeln!(job.out, "{kind}\t{}\t{}", span.start, span.end)
            }),
            Format::Json => json(job, rows()),
        }
    })
}

fn load(args: &Args, context: &Context) -> Outcome<Runnable> {
    if let Some(stored) = args.grammar.stored(&args.inputs) {
        return Ok(stored);
    }
    let mut compilation = args.grammar.read(Encoded::Inputs, context)?;
    let language = grammar::build_for_text(&mut compilation, context)?;
    Ok(Runnable::new(language, &compilation))
}

fn rows<'r>(
    language: &'r Language,
    tokens: impl Iterator<Item = (TokenKind, Span)>,
    text: &'r Text<'_>,
    with_trivia: bool,
) -> impl Iterator<Item = Row<'r>> {
    // The position is carried along, since looking each up would be quadratic in a long line.
    let mut next = LineColumn { line: 1, column: 1 };
    let mark = muskox_runtime::source::mark_length(text.as_bytes());
    tokens.filter_map(move |(kind, span)| {
        let position = next;
        let bytes = &text.as_bytes()[span.start.max(mark)..span.end.max(mark)];
        // In a token that is not UTF-8, each byte has a column.
        let is_utf8 = str::from_utf8(bytes).is_ok();
        for byte in bytes {
            next = match byte {
                0x80..=0xBF if is_utf8 => next,
                b'\n' => LineColumn { line: next.line + 1, column: 1 },
                _ => LineColumn { column: next.column + 1, ..next },
            };
        }
        let is_shown = with_trivia || !language.is_trivia(kind);
        is_shown.then(|| Row { kind: language.token_name(kind), span, position })
    })
}

fn table<'r, I>(job: &mut Job<'_>, rows: impl Fn() -> I) -> io::Result<()>
where
    I: Iterator<Item = Row<'r>>,
{
    let digits = |number: usize| number.checked_ilog10().unwrap_or(0) as usize + 1;
    let [mut lines, mut columns, mut kinds] = [0; 3];
    for Row { kind, position, .. } in rows() {
        lines = digits(position.line);
        columns = columns.max(digits(position.column));
        kinds = kinds.max(kind.chars().count().min(40));
    }
    let offsets = digits(job.text.len());
    job.heading()?;
    rows().try_for_each(|Row { kind, span, position: LineColumn { line, column } }| {
        let (Span { start, end }, text) = (span, quote(&job.text.as_bytes()[span]));
        write!(job.out, "{line:>lines$}:{column:<columns$}  {start:>offsets$}..{end:<offsets$}")?;
        writeln!(job.out, "  {kind:<kinds$}  {text}")
    })
}

fn json<'r>(job: &mut Job<'_>, rows: impl Iterator<Item = Row<'r>>) -> io::Result<()> {
    let name = serde_json::to_string(job.name)?;
    write!(job.out, r#"{{"file":{},"tokens":["#, printable_json(&name))?;
    for (index, Row { kind, span, position: LineColumn { line, column } }) in rows.enumerate() {
        let text = String::from_utf8_lossy(&job.text.as_bytes()[span]);
        job.out.write_all(if index == 0 { b"" } else { b"," })?;
        let row = JsonRow { kind, start: span.start, end: span.end, line, column, text };
        job.out.write_all(printable_json(&serde_json::to_string(&row)?).as_bytes())?;
    }
    writeln!(job.out, "]}}")
}
