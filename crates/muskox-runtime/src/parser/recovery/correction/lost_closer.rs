//! Suspects a lost closer, where the indentation and the brackets disagree.
//!
//! A pair that has lost its closer takes that of the pair around it, which takes the next, and so
//! on, until the outermost is left open or something does not fit. Each of those closers stands at
//! the indentation of the pair that it was meant for, so the chain leads back to the mistake.

use super::super::tables::RecoveryTables;
use super::line::Line;
use super::pairs::{Pair, is_clause, misaligned_pairs, open_pairs};
use super::suspect::{Evidence, Scene, Suspect, TextEdit};
use crate::diagnostic::quoted;
use crate::source::Span;
use crate::tree::Token;

/// How many pairs are suspected of a lost closer, and how many places are tried for each.
const PAIRS: usize = 4;
const PLACES: usize = 4;

pub(super) fn suspects(scene: Scene<'_>) -> Vec<Suspect> {
    let misaligned = misaligned_pairs(scene);
    let open = open_pairs(scene);
    let mut culprits = Vec::from_iter(open.iter().map(|&pair| first_thief(pair, &misaligned)));
    // After two losses, the chain from the outside breaks off.
    culprits.extend(misaligned.iter().rev().filter(|(it, width)| *width < it.width).map(|it| it.0));
    let mut seen = Vec::new();
    let mut suspects = Vec::new();
    for pair in culprits {
        if seen.len() < PAIRS && !seen.contains(&pair.opener) {
            let found = in_pair(scene, pair);
            seen.extend((!found.is_empty()).then_some(pair.opener));
            suspects.extend(found);
        }
    }
    suspects
}

/// Follows the chain inwards from a pair that has no closer.
fn first_thief<'t>(victim: Pair<'t>, misaligned: &[(Pair<'t>, usize)]) -> Pair<'t> {
    misaligned.iter().fold(victim, |victim, &(pair, closer_width)| {
        let is_thief =
            victim.holds(pair) && closer_width == victim.width && closer_width < pair.width;
        if is_thief { pair } else { victim }
    })
}

/// Closes a pair before each line that is too shallow to be inside it. A line such as `else` or
/// `case` may be inside all the same, so those come last.
fn in_pair(scene: Scene<'_>, pair: Pair<'_>) -> Vec<Suspect> {
    let end = if pair.closer.is_missing() { scene.line.end } else { pair.closer.span().start };
    let first = Line::at(scene.text, pair.opener.span().start);
    let mut suspects = Vec::new();
    let mut tried = Vec::new();
    let mut previous = first;
    for line in first.following().take_while(|line| line.first <= end) {
        if line.width() <= pair.width
            && tried.len() < PLACES
            && let Some(token) = scene.first_token(line)
            && !tried.contains(&(token.kind(), previous.width() > pair.width))
        {
            tried.push((token.kind(), previous.width() > pair.width));
            let may_be_inside =
                line.width() == pair.width && line.is_header() && is_clause(scene, token, pair);
            let is_evident = line.first < scene.span.start && !may_be_inside;
            let evidence = if is_evident { Evidence::Strong } else { Evidence::Weak };
            suspects.extend(closings(scene, pair, line, evidence));
        }
        previous = line;
    }
    suspects.sort_by_key(|suspect| suspect.evidence == Evidence::Weak);
    suspects
}

/// Closes a pair before `next`: alone, with the others that its line opened, and with a separator.
fn closings(scene: Scene<'_>, pair: Pair<'_>, next: Line<'_>, evidence: Evidence) -> Vec<Suspect> {
    let Some(last) = scene.token_before(next.first) else { return Vec::new() };
    let first = Line::at(scene.text, pair.opener.span().start);
    let last_line = Line::at(scene.text, last.span().end);
    let ends_line = scene.token_before(first.end) == Some(pair.opener);
    let is_block = last_line.start > first.start && (ends_line || !is_bracket(pair.opener));
    let is_continued = matches!(next.content(), [b',' | b';' | b')', ..]);
    let (place, lead) = if is_block && is_continued && next.width() == pair.width {
        (next.first, Vec::new())
    } else if is_block {
        // Comments that are indented as the block is belong to it.
        let inner =
            last_line.following().take_while(|it| it.start < next.start && it.width() > pair.width);
        let last_line = inner.last().unwrap_or(last_line);
        let indentation = if next.width() == pair.width { next } else { first }.indentation();
        match last_line.gap_after() {
            Some(gap) => {
                (gap.end, indentation.strip_prefix(gap.indentation()).unwrap_or_default().to_vec())
            }
            None => (last_line.end, [first.line_break(), indentation].concat()),
        }
    } else if last.bytes() == b";" && matches!(pair.opener.bytes(), b"(" | b"[") {
        // Where any token fits inside brackets, a statement's end has been taken in with the rest.
        (last.span().start, Vec::new())
    } else {
        (last.span().end, Vec::new())
    };
    let Some(closer) = literal(pair.closer) else { return Vec::new() };
    let space = if is_block || is_bracket(pair.opener) { "" } else { " " };
    let mut endings = vec![closer.to_owned()];
    endings.extend(all_closers(pair, first));
    let separated = endings.iter().flat_map(|ending| [",", ";"].map(|it| format!("{ending}{it}")));
    endings.extend(separated.collect::<Vec<_>>());
    let suspect = |ending: String| {
        let opener = quoted(pair.opener.bytes());
        let error = scene
            .blame(Span::at(place), format!("missing {}", quoted(closer.as_bytes())))
            .with_label(pair.opener.span(), format!("this {opener} is not closed"))
            .with_label(Span::at(next.first), "by its indentation, this line is not inside it")
            .with_help(format!("insert {}", quoted(ending.as_bytes())));
        let text = [&lead, space.as_bytes(), ending.as_bytes()].concat();
        Suspect::offering(evidence, TextEdit::insert(place, text), error)
    };
    endings.into_iter().map(suspect).collect()
}

/// The closers of a pair and of the brackets that its line opened before it, if there are any.
fn all_closers(pair: Pair<'_>, line: Line<'_>) -> Option<String> {
    let language = pair.opener.tree().language();
    let vocabulary = &RecoveryTables::of(language).vocabulary;
    let before = std::iter::successors(pair.opener.previous(), |token| token.previous());
    let mut closers = Vec::new();
    let mut depth = 0_usize;
    for token in before.take_while(|it| it.span().start >= line.start).filter(|it| !it.is_trivia())
    {
        match vocabulary.closer(token.kind()) {
            Some(closer) if depth == 0 => {
                closers.extend(language.tables().tokens[closer.index()].literal.as_deref())
            }
            Some(_) => depth -= 1,
            None => depth += usize::from(vocabulary.is_closer(token.kind())),
        }
    }
    (!closers.is_empty()).then(|| Some(literal(pair.closer)?.to_owned() + &closers.concat()))?
}

fn literal(token: Token<'_>) -> Option<&str> {
    token.tree().language().tables().tokens[token.kind().index()].literal.as_deref()
}

fn is_bracket(opener: Token<'_>) -> bool {
    opener.bytes().ends_with(b"(")
        || opener.bytes().ends_with(b"[")
        || opener.bytes().ends_with(b"{")
}
