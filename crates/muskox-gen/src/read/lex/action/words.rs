//! Splits code into words, and sets its preprocessor's lines apart.

use muskox_runtime::source::Span;

use crate::read::code::{self, Kind, Language};

const OPERATORS: [&str; 21] = [
    "==", "!=", "<=", ">=", "&&", "||", "++", "--", "->", "::", "+=", "-=", "*=", "/=", "%=", "&=",
    "|=", "^=", "<<", ">>", "##",
];

/// A name, a literal or an operator, with one character for each of its bytes.
pub(super) type Word = String;

pub(super) enum Item {
    Word(Word),
    /// The words after a `#`. A `(` that touches a macro's name is [`PARAMETERS`].
    Directive(Vec<Word>),
}

pub(super) const PARAMETERS: &str = "#(";

pub(super) fn items(text: &[u8], span: Span, language: Language) -> Vec<Item> {
    let mut items = Vec::new();
    let mut directive: Option<Vec<Word>> = None;
    let mut is_line_start = true;
    let mut is_continued = false;
    // Where the word before ends.
    let mut end = span.start;
    for piece in code::pieces(&text[..span.end], span.start, language) {
        let word: Word = text[piece.span].iter().map(|&byte| char::from(byte)).collect();
        if word == "\n" && !is_continued {
            items.extend(directive.take().map(Item::Directive));
            is_line_start = true;
        }
        is_continued = piece.kind == Kind::Mark(b'\\') || is_continued && word == "\r";
        if piece.is_trivia() || is_continued || piece.span.start < end {
            continue;
        }
        let touches = piece.span.start == end;
        let rest = &text[piece.span.start..span.end];
        let operator = OPERATORS.iter().find(|it| rest.starts_with(it.as_bytes()));
        let word = operator.map_or(word, |&it| it.to_owned());
        end = piece.span.start + word.chars().count();
        match &mut directive {
            Some(words) if word == "(" && touches && words.len() == 2 && words[0] == "define" => {
                words.push(PARAMETERS.to_owned());
            }
            Some(words) => words.push(word),
            None if word == "#" && is_line_start && language != Language::Rust => {
                directive = Some(Vec::new());
            }
            None => items.push(Item::Word(word)),
        }
        is_line_start = false;
    }
    items.extend(directive.map(Item::Directive));
    items
}

pub(super) fn bytes_of(word: &str) -> Vec<u8> {
    word.chars().map(|it| it as u8).collect()
}

pub(super) fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && !word.ends_with(['"', '\''])
}

/// How a word changes the depth of brackets.
pub(super) fn nesting(word: &str) -> isize {
    match word {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// The index of the bracket that closes the one at the start of `words`.
pub(super) fn closer(words: &[impl AsRef<str>]) -> Option<usize> {
    let mut depth = 0;
    words.iter().position(|word| {
        depth += nesting(word.as_ref());
        depth <= 0
    })
}

/// The parts between the commas that are in no brackets.
pub(super) fn arguments<W: AsRef<str>>(words: &[W]) -> Vec<&[W]> {
    let mut depth = 0;
    let parts = words.split(|word| {
        depth += nesting(word.as_ref());
        depth == 0 && word.as_ref() == ","
    });
    parts.filter(|_| !words.is_empty()).collect()
}
