//! `muskox export`: a grammar in a form that other programs read.

mod oniguruma;
mod styles;
mod textmate;
mod xshd;

use std::path::PathBuf;

use clap::ValueEnum;
use muskox_gen::model::{Grammar, TokenRule};
use muskox_gen::pipeline::Compilation;
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::editor::EditorTables;
use muskox_runtime::language::Language;
use muskox_runtime::source::Location;

use crate::console::{Failure, Outcome, usage};
use crate::context::Context;
use crate::grammar::{self, GrammarArgs};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    grammar: GrammarArgs,

    /// What to write
    #[arg(long)]
    format: Format,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// For a highlighter, the language's name [default: the grammar file's]
    #[arg(long)]
    name: Option<String>,

    /// For a highlighter, an extension of the language's files; may be repeated [default: the
    /// grammar's, or else its name]
    #[arg(long = "extension", value_name = "EXTENSION")]
    extensions: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The lexer's and the parser's tables, as JSON
    Tables,
    /// A highlighter for VS Code and other editors that read TextMate grammars
    Textmate,
    /// A highlighter for SharpDevelop's editor, which PascalABC.NET uses
    Xshd,
}

/// What a highlighter is written from, and what it has had to leave out.
struct Highlighter<'g> {
    grammar: &'g Grammar,
    language: Language,
    classes: EditorTables,
    name: String,
    /// Without their dots.
    extensions: Vec<String>,
    warnings: Vec<Diagnostic>,
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    if matches!(args.format, Format::Tables) && (args.name.is_some() || !args.extensions.is_empty())
    {
        let error = usage("`--name` and `--extension` go only with a highlighter");
        return Err(context.console.refuse(error));
    }
    let mut compilation = args.grammar.compile(context)?;
    let language = grammar::take_language(&mut compilation, context)?;
    let text = match args.format {
        Format::Tables => language.to_json() + "\n",
        Format::Textmate => highlighter(args, &compilation, language, textmate::write, context)?,
        Format::Xshd => highlighter(args, &compilation, language, xshd::write, context)?,
    };
    output::save(args.output.as_deref(), &text, output::files(&compilation.sources), context)
}

fn highlighter(
    args: &Args,
    compilation: &Compilation,
    language: Language,
    write: fn(&mut Highlighter<'_>) -> String,
    context: &Context,
) -> Outcome<String> {
    let grammar = compilation.grammar().ok_or(Failure::Errors)?;
    if grammar.modes.is_empty() {
        return Err(context.console.refuse(grammar::no_lexer()));
    }
    let stem = args.grammar.grammar.file_stem().unwrap_or_default().to_string_lossy();
    let name = args.name.clone().unwrap_or_else(|| stem.into_owned());
    let mut extensions =
        Vec::from_iter(args.extensions.iter().map(|it| it.trim_start_matches('.').to_owned()));
    if extensions.is_empty() {
        extensions.clone_from(&grammar.options.extensions);
    }
    if extensions.is_empty() {
        extensions.push(name.to_lowercase());
    }
    let mut warnings = Vec::new();
    let classes = compilation.editor_tables(&mut warnings);
    let mut highlighter = Highlighter { grammar, language, classes, name, extensions, warnings };
    highlighter.warn_of_what_needs_a_parser();
    let text = write(&mut highlighter);
    // A rule is met once in each mode that has it.
    highlighter.warnings.sort_by_key(|it| (it.location, it.message.clone()));
    highlighter.warnings.dedup();
    context.console.report(&highlighter.warnings, &compilation.sources)?;
    Ok(text)
}

impl<'g> Highlighter<'g> {
    /// Warns that the format cannot say `what`, and tells what comes of that.
    fn cannot(&mut self, at: Location, what: &str, result: &str) {
        let message = format!("this format cannot {what}");
        self.warnings.push(Diagnostic::warning("not-exported", message).at(at).with_note(result));
    }

    fn warn_of_what_needs_a_parser(&mut self) {
        let grammar = self.grammar;
        for rule in grammar.rules.iter().filter(|rule| rule.highlight.is_some()) {
            let result = "its tokens keep their own classes; `muskox lsp` gives them this one";
            self.cannot(rule.name.origin, "give a class to a syntax rule", result);
        }
        for token in grammar.tokens.iter().filter(|token| token.info.soft.is_some()) {
            self.cannot(token.origin, "tell a soft keyword from a name", "it is always a keyword");
        }
        for token in grammar.tokens.iter().filter(|token| token.is_contextual) {
            let result = match &token.info.literal {
                None => "any other token that matches goes first; `muskox lsp` asks the parser",
                Some(text) if text.contains(char::is_alphabetic) => "it is always a keyword",
                // A sign looks the same whether it is one token or two.
                Some(_) => continue,
            };
            self.cannot(token.origin, "tell where the parser can take a contextual token", result);
        }
        for rule in grammar.token_rules.iter().filter(|rule| rule.has_hook()) {
            self.cannot(rule.origin, "run a hook", "every match has the rule's own class");
        }
    }

    /// Whether a rule would colour too much, unless it matches only where no other does.
    fn is_last_resort(&self, rule: &TokenRule) -> bool {
        let token = &self.grammar.tokens[rule.kind.index()];
        token.is_contextual && token.info.literal.is_none()
    }

    /// The rules of a mode, the one that wins a tie first.
    fn rules(&self, mode: usize) -> impl Iterator<Item = &'g TokenRule> + use<'g> {
        self.grammar.rules_in(&self.grammar.modes[mode])
    }
}
