//! What a test's input gives, as text: its tree or its tokens, and then its messages.
//!
//! It has no offsets, so that a small edit to an input makes a small difference.

use std::collections::BTreeSet;

use muskox_runtime::api::{Replayed, StartId};
use muskox_runtime::diagnostic::{Diagnostic, printable};
use muskox_runtime::language::Language;
use muskox_runtime::source::{Sources, Text};
use muskox_runtime::tables::{ProductionId, TokenKind};
use muskox_runtime::tokens::{Lexeme, Tokens};
use muskox_runtime::tree::{Event, Tree};

use crate::walk::labelled_walk;

/// Deeper lines give their depth as a number, so that the text stays linear in the input.
const DEEPEST_INDENT: usize = 64;

/// The text and, unless recovery had a hand in them, the productions that were reduced.
pub fn take(language: &Language, name: &str, text: Text<'_>) -> (String, BTreeSet<ProductionId>) {
    let mut reduced = BTreeSet::new();
    if language.starts().len() == 0 {
        return (tokens(language, name, text), reduced);
    }
    let tree = language.parser().with_name(name).parse(text);
    // Alternatives with `#[error]`, or with yacc's `error`, are reached only by errors.
    let is_as_written = tree.errors().iter().all(|error| error.code == "mistake");
    if is_as_written || language.tables().parser.error_token.is_some() {
        tree.replay(StartId::default(), |step| {
            if let Replayed::Reduce(production, _) = step {
                reduced.insert(production);
            }
        });
    }
    let [errors, warnings] =
        [tree.errors(), tree.warnings()].map(|it| messages(it, tree.sources()));
    (outline(&tree) + &tidy(&(errors + &warnings)), reduced)
}

fn tokens(language: &Language, name: &str, text: Text<'_>) -> String {
    let (mut lexer, mut tokens) = (language.lexer(text.clone()).with_name(name), Tokens::new());
    lexer.read_all(&mut tokens);
    let seen = tokens.iter().filter(|it| !language.is_trivia(it.kind));
    let line = |it: Lexeme| token(language, it.kind, &text.as_bytes()[it.span]) + "\n";
    seen.map(line).collect::<String>() + &tidy(&messages(lexer.diagnostics(), lexer.sources()))
}

fn outline(tree: &Tree<'_>) -> String {
    let (mut text, mut depth) = (String::new(), 0);
    for (event, label) in labelled_walk(tree) {
        let line = match event {
            Event::Enter(node) => node.name().to_owned(),
            Event::Token(it) if it.is_missing() => format!("MISSING {}", printable(it.name())),
            Event::Token(it) => token(tree.language(), it.kind(), it.bytes()),
            Event::Leave(_) => {
                depth -= 1;
                continue;
            }
        };
        text += &"  ".repeat(depth.min(DEEPEST_INDENT));
        text.extend((depth > DEEPEST_INDENT).then(|| format!("[{depth}] ")));
        text.extend(label.map(|label| format!("{label}: ")));
        text.extend([&line, "\n"]);
        depth += usize::from(matches!(event, Event::Enter(_)));
    }
    text
}

fn token(language: &Language, kind: TokenKind, bytes: &[u8]) -> String {
    let name = printable(language.token_name(kind));
    let text = format!("{:?}", String::from_utf8_lossy(bytes).replace("\r\n", "\n"));
    if bytes.is_empty() || text == name { name.into_owned() } else { format!("{name} {text}") }
}

fn messages(diagnostics: &[Diagnostic], sources: &Sources<'_>) -> String {
    diagnostics.iter().map(|it| format!("\n{}\n", it.render_in(sources))).collect()
}

/// `text` without what an editor or a checkout may change.
pub fn tidy(text: &str) -> String {
    let lines = text.trim_start_matches('\u{FEFF}').trim_end().lines();
    lines.flat_map(|line| [line.trim_end(), "\n"]).collect()
}
