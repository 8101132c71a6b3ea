//! Deletes, inserts or replaces one token.

use std::ops::Range;

use muskox::{Span, Tree};
use oberon_programs::Random;

/// A file with no errors.
pub struct Sample {
    pub text: String,
    /// The tokens that have text and are not trivia.
    pub tokens: Vec<Span>,
}

pub struct Mutation {
    pub token: usize,
    span: Span,
    text: String,
}

impl Sample {
    pub fn new(tree: &Tree<'_>) -> Sample {
        let tokens = tree.tokens().filter(|token| !token.is_trivia()).map(|token| token.span());
        let tokens = tokens.filter(|span| !span.is_empty()).collect();
        Sample { text: tree.text().to_owned(), tokens }
    }

    /// A mutation at one of `tokens`. What it puts in is another token of the file, followed by a
    /// space. A space goes before it only to keep two tokens apart, so indentation stays as it is.
    pub fn mutation(&self, tokens: Range<usize>, random: &mut Random) -> Mutation {
        let token = tokens.start + random.below(tokens.len());
        let (span, other) = (self.tokens[token], &self.text[random.pick(&self.tokens)]);
        let gap = if self.text[..span.start].ends_with(char::is_whitespace) { "" } else { " " };
        let (span, text) = match random.below(3) {
            0 if gap.is_empty() && self.text[span.end..].starts_with(' ') => {
                (Span::new(span.start, span.end + 1), String::new())
            }
            0 => (span, gap.to_owned()),
            1 => (Span::at(span.start), format!("{gap}{other} ")),
            _ => (span, format!("{gap}{other} ")),
        };
        Mutation { token, span, text }
    }

    /// The text after `mutations`, which are in order.
    pub fn mutated(&self, mutations: &[&Mutation]) -> String {
        let mut text = self.text.clone();
        mutations.iter().rev().for_each(|it| text.replace_range(it.span.range(), &it.text));
        text
    }
}
