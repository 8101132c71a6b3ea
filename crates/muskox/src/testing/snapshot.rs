//! What a test's input gives, as text: its tree or its tokens, and then its messages.
//!
//! It has no offsets, so that a small edit to an input makes a small difference.

use muskox_runtime::diagnostic::printable;
use similar::TextDiff;

use crate::{Diagnostic, Event, Language, Lexeme, Sources, Text, TokenKind, Tokens, Tree};

/// Deeper lines give their depth as a number, so that the text stays linear in the input.
const DEEPEST_INDENT: usize = 64;

/// The tree, and then its messages.
pub fn of_tree(tree: &Tree<'_>) -> String {
    let [errors, warnings] =
        [tree.errors(), tree.warnings()].map(|it| messages(it, tree.sources()));
    outline(tree) + &tidy(&(errors + &warnings))
}

/// The same for a grammar that is only a lexer.
pub fn of_tokens(language: &Language, name: &str, text: Text<'_>) -> String {
    let (mut lexer, mut tokens) = (language.lexer(text.clone()).with_name(name), Tokens::new());
    lexer.read_all(&mut tokens);
    let seen = tokens.iter().filter(|it| !language.is_trivia(it.kind));
    let line = |it: Lexeme| token(language, it.kind, &text.as_bytes()[it.span]) + "\n";
    seen.map(line).collect::<String>() + &tidy(&messages(lexer.diagnostics(), lexer.sources()))
}

fn outline(tree: &Tree<'_>) -> String {
    let (mut text, mut depth) = (String::new(), 0);
    for (event, label) in tree.root().walk().labelled() {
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

/// A unified diff. Its cost is quadratic, so a long difference is shown only as far as it begins.
pub fn difference(expected: &str, actual: &str) -> String {
    const MOST_LINES: usize = 2000;
    let same = expected.lines().zip(actual.lines()).take_while(|(a, b)| a == b).count();
    let [old, new] = [expected, actual]
        .map(|it| Vec::from_iter(it.split_inclusive('\n').take(same + MOST_LINES)));
    let is_cut = old.len().max(new.len()) == same + MOST_LINES;
    let diff = TextDiff::configure()
        .newline_terminated(true)
        .diff_slices(&old, &new)
        .unified_diff()
        .header("expected", "actual")
        .to_string();
    if is_cut {
        format!("{diff}only {MOST_LINES} lines from the first difference are compared\n")
    } else {
        diff
    }
}
