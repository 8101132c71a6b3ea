//! `--ties`: warns where the text has several readings, and shows the two that came first.
//!
//! The loser of a tie is found by parsing again with that one tie overturned.

use muskox_runtime::api::Ties;
use muskox_runtime::diagnostic::{Diagnostic, printable};
use muskox_runtime::source::Span;
use muskox_runtime::tree::{Event, Tree};

/// The most ties that are shown for one input. Each costs a parse.
const TIE_LIMIT: usize = 1000;
/// The most characters that are shown of a reading, and of a part that both readings have.
const LONGEST_READING: usize = 240;
const LONGEST_PART: usize = 24;

/// An event of a walk, in a form that two trees can compare.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece<'t> {
    Enter(&'t str, Span),
    Token(&'t str, Span),
    Leave(&'t str, Span),
}

impl Piece<'_> {
    fn span(self) -> Span {
        let (Piece::Enter(_, span) | Piece::Token(_, span) | Piece::Leave(_, span)) = self;
        span
    }
}

/// A warning for each of the `count` ties that `tree` won. `parse` parses its text again.
pub fn warnings<'s>(
    tree: &Tree<'_>,
    count: usize,
    parse: impl Fn(&mut Ties) -> Tree<'s>,
) -> Vec<Diagnostic> {
    let winner = if count == 0 { Vec::new() } else { pieces(tree) };
    let warning = |number| {
        let other = parse(&mut Ties { count: 0, overturned: Some(number) });
        compare(tree.text(), &winner, &pieces(&other))
    };
    let mut warnings: Vec<Diagnostic> = (0..count.min(TIE_LIMIT)).filter_map(warning).collect();
    warnings.sort_by_key(|warning| warning.location);
    if count > TIE_LIMIT {
        let message = format!("only the first {TIE_LIMIT} of {count} ties are reported");
        warnings.push(Diagnostic::warning("too-many-errors", message));
    }
    warnings
}

fn pieces<'t>(tree: &'t Tree<'_>) -> Vec<Piece<'t>> {
    let piece = |event| match event {
        Event::Enter(node) => Piece::Enter(node.name(), node.span()),
        Event::Token(token) => Piece::Token(token.name(), token.span()),
        Event::Leave(node) => Piece::Leave(node.name(), node.span()),
    };
    tree.walk().map(piece).collect()
}

/// The warning for two trees of one text, unless nobody could tell them apart.
fn compare(text: &str, winner: &[Piece<'_>], loser: &[Piece<'_>]) -> Option<Diagnostic> {
    let same_start = winner.iter().zip(loser).take_while(|(a, b)| a == b).count();
    let (winner, loser) = (&winner[same_start..], &loser[same_start..]);
    let same_end = winner.iter().rev().zip(loser.iter().rev()).take_while(|(a, b)| a == b).count();
    let (winner, loser) = (&winner[..winner.len() - same_end], &loser[..loser.len() - same_end]);
    let span = winner.iter().chain(loser).map(|piece| piece.span()).reduce(Span::cover)?;
    let warning = Diagnostic::warning("tie", "this can be read in more than one way").at(span);
    let warning = warning.with_note(format!("taken as: {}", show(text, winner, loser)));
    Some(warning.with_note(format!("and not:  {}", show(text, loser, winner))))
}

/// A reading as nested nodes. A node that `other` has too is only its text.
fn show(text: &str, reading: &[Piece<'_>], other: &[Piece<'_>]) -> String {
    let quoted = |span: Span| {
        let words = Vec::from_iter(text.get(span.range()).unwrap_or("").split_whitespace());
        format!("`{}`", shortened(&words.join(" "), LONGEST_PART))
    };
    let has_only_tokens = reading.iter().all(|piece| matches!(piece, Piece::Token(..)));
    let mut shown = String::new();
    let mut rest = reading;
    while let [piece, after @ ..] = rest
        && shown.len() < 4 * LONGEST_READING
    {
        rest = after;
        shown += &match *piece {
            Piece::Enter(name, span) => match shared_node(*piece, after, other) {
                Some(length) => {
                    rest = &after[length..];
                    format!(" {}", quoted(span))
                }
                None => format!(" ({name}"),
            },
            Piece::Token(name, span) if has_only_tokens || span.is_empty() => format!(" {name}"),
            Piece::Token(_, span) => format!(" {}", quoted(span)),
            Piece::Leave(..) => ")".to_owned(),
        };
    }
    printable(&shortened(shown.trim_start(), LONGEST_READING)).into_owned()
}

/// How many of the pieces `after` a node's start belong to it, if `other` has that whole node.
fn shared_node(start: Piece<'_>, after: &[Piece<'_>], other: &[Piece<'_>]) -> Option<usize> {
    let mut depth = 1;
    let is_last = |piece: &Piece<'_>| {
        depth += i32::from(matches!(piece, Piece::Enter(..)));
        depth -= i32::from(matches!(piece, Piece::Leave(..)));
        depth == 0
    };
    let length = after.iter().position(is_last)? + 1;
    let place = other.iter().position(|&piece| piece == start)?;
    other[place + 1..].starts_with(&after[..length]).then_some(length)
}

fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
