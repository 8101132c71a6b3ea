//! Checks that time is linear: each feature must be about as fast on an input ten times the size.
//!
//! Where a feature could be quadratic, its input is the one that would show it.

use std::hint::black_box;

use muskox::{Element, HookId, Hooks, Include, Language, Match, Parsed, Tokens};

use crate::race::{Pass, Results, Settings, race};
use crate::{Result, inputs, languages};

pub const SMALL: &str = "muskox, a tenth";
const LARGE_BYTES: usize = 4_000_000;

pub fn at_two_sizes(
    settings: &Settings,
    bytes: usize,
    text: impl Fn(usize) -> String,
    mut work: impl FnMut(&str),
) -> Result<Results> {
    let mut texts = [("muskox", text(bytes)), (SMALL, text(bytes / 10))];
    race(settings, &mut texts, |text| Ok(Pass::timing(text.len(), || work(text))))
}

/// Each of `parts` in turn, repeated to fill its share of `bytes`.
fn runs(parts: &[&str], bytes: usize) -> String {
    let count = bytes / parts.concat().len();
    parts.iter().map(|part| part.repeat(count)).collect()
}

fn with_words(settings: &Settings, rules: &str) -> Result<Language> {
    languages::from_text(
        settings,
        &format!(r"{rules} skip Space = /[ \n]+/; token Word = /[a-z]+/;"),
    )
}

/// Includes a short text at every `call`.
struct Includer;

impl Hooks for Includer {
    fn token(&mut self, _: HookId, matched: &mut Match) {
        matched.include_text("inner", "some words", Include::default());
    }
}

/// Asks at every `@` for the text of the node before, which for an empty one takes its parents.
struct Inspector;

impl Hooks for Inspector {
    fn rule(&mut self, _: HookId, parsed: &mut Parsed) {
        black_box(parsed.before().next().map(Element::text));
    }
}

/// Lexes [`runs`] of `parts` with `rules`, to which words and spaces are added.
pub fn lexer(settings: &Settings, rules: &str, parts: &[&str]) -> Result<Results> {
    let (language, mut tokens) = (with_words(settings, rules)?, Tokens::new());
    let lex = |text: &str| language.lexer(text).with_hooks(Includer).read_all(&mut tokens);
    at_two_sizes(settings, LARGE_BYTES, |bytes| runs(parts, bytes), lex)
}

/// Parses `opener` many times over, then `middle`, and as many of `closer`.
pub fn parser(
    settings: &Settings,
    rules: &str,
    [opener, middle, closer]: [&str; 3],
) -> Result<Results> {
    let language = with_words(settings, rules)?;
    let text = |bytes| {
        let count = bytes / (opener.len() + closer.len());
        [&opener.repeat(count), middle, &closer.repeat(count)].concat()
    };
    let parse = |text: &str| _ = black_box(language.parser().with_hooks(Inspector).parse(text));
    at_two_sizes(settings, LARGE_BYTES / 4, text, parse)
}

/// Lexes every token twice, and holds a checkpoint from the start all the while.
pub fn checkpoints(settings: &Settings) -> Result<Results> {
    let language = languages::from_file(settings, "bench/harness/grammars/interpolation.mox")?;
    at_two_sizes(settings, LARGE_BYTES, inputs::interpolation, |text| {
        let mut lexer = language.lexer(text);
        let _start = lexer.checkpoint();
        loop {
            let before = lexer.checkpoint();
            black_box(lexer.next());
            lexer.restore(&before);
            if lexer.next().is_none() {
                break;
            }
        }
    })
}

/// Reads one token that is as long as the stream.
pub fn stream(settings: &Settings) -> Result<Results> {
    let language = with_words(settings, "")?;
    let lex = |text: &str| _ = black_box(language.lexer_from_reader(text.as_bytes()).count());
    at_two_sizes(settings, LARGE_BYTES, |bytes| runs(&["a"], bytes), lex)
}
