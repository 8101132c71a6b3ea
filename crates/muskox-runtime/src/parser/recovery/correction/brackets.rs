//! Suspects a lost closer or opener, where the indentation and the brackets disagree.
//!
//! A pair that has lost its closer takes that of the pair around it, which takes the next, and so
//! on, until the outermost is left open or something does not fit. Each of those closers stands at
//! the indentation of the pair that it was meant for, so the chain leads back to the mistake. A lost
//! opener makes the same chain the other way round.

use super::super::tables::RecoveryTables;
use super::broken_line::with_borrowed_header;
use super::line::Line;
use super::pairs::{Pair, misaligned_pairs, open_pairs};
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
            let found = lost_closer(scene, pair);
            seen.extend((!found.is_empty()).then_some(pair.opener));
            suspects.extend(found);
        }
    }
    suspects.extend(lost_opener(scene, &misaligned));
    suspects
}

/// Follows the chain inwards from a pair that has no closer.
fn first_thief<'t>(victim: Pair<'t>, misaligned: &[(Pair<'t>, usize)]) -> Pair<'t> {
    misaligned.iter().fold(victim, |victim, &(pair, closer_width)| {
        let is_thief = victim.holds(pair) && closer_width == victim.width && closer_width < pair.width;
        if is_thief { pair } else { victim }
    })
}

/// Closes a pair before each line that is too shallow to be inside it. A line such as `else` or
/// `case` may be inside all the same, so there are several.
fn lost_closer(scene: Scene<'_>, pair: Pair<'_>) -> Vec<Suspect> {
    let end = if pair.closer.is_missing() { scene.line.end } else { pair.closer.span().start };
    let first = Line::at(scene.text, pair.opener.span().start);
    let mut suspects = Vec::new();
    let mut tried = Vec::new();
    let mut previous = first;
    for line in first.following().take_while(|line| line.first <= end) {
        if line.width() <= pair.width
            && let Some(token) = scene.first_token(line)
            && !tried.contains(&(token.kind(), previous.width() > pair.width))
            && tried.len() < PLACES
        {
            tried.push((token.kind(), previous.width() > pair.width));
            suspects.extend(closings(scene, pair, line));
        }
        previous = line;
    }
    suspects
}

/// Closes a pair before `next`: alone, with the others that its line opened, and with a separator.
fn closings(scene: Scene<'_>, pair: Pair<'_>, next: Line<'_>) -> Vec<Suspect> {
    let Some(last) = scene.token_before(next.first) else { return Vec::new() };
    let first = Line::at(scene.text, pair.opener.span().start);
    let last_line = Line::at(scene.text, last.span().end);
    let ends_line = scene.token_before(first.end) == Some(pair.opener);
    let is_block = last_line.start > first.start && (ends_line || !is_bracket(pair.opener));
    let (place, lead) = if is_block {
        // Comments that are indented as the block is belong to it.
        let inner = last_line.following().take_while(|it| it.start < next.start && it.width() > pair.width);
        let last_line = inner.last().unwrap_or(last_line);
        let indentation = if next.width() == pair.width { next } else { first }.indentation();
        (last_line.end, [first.line_break(), indentation].concat())
    } else {
        (last.span().end, Vec::new())
    };
    let Some(closer) = literal(pair.closer) else { return Vec::new() };
    let space = if is_block || is_bracket(pair.opener) { "" } else { " " };
    let mut endings = vec![closer.to_owned()];
    endings.extend(all_closers(pair, first));
    let separated = endings.iter().flat_map(|ending| [",", ";"].map(|it| format!("{ending}{it}")));
    endings.extend(separated.collect::<Vec<_>>());
    let evidence = if next.first < scene.span.start { Evidence::Strong } else { Evidence::Weak };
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
    for token in before.take_while(|it| it.span().start >= line.start).filter(|it| !it.is_trivia()) {
        match vocabulary.closer(token.kind()) {
            Some(closer) if depth == 0 => closers.extend(language.tables().tokens[closer.index()].literal.as_deref()),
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
    opener.bytes().ends_with(b"(") || opener.bytes().ends_with(b"[") || opener.bytes().ends_with(b"{")
}

/// Opens the block that the first closer of the chain ends, at the line before it or by a header.
fn lost_opener(scene: Scene<'_>, misaligned: &[(Pair<'_>, usize)]) -> Vec<Suspect> {
    let vocabulary = &RecoveryTables::of(scene.tree.language()).vocabulary;
    let stray = scene.first_token(scene.line).filter(|it| vocabulary.is_closer(it.kind()));
    let mut first = stray.map(|closer| (closer, scene.line.width()));
    for &(pair, width) in misaligned.iter().filter(|(pair, width)| *width > pair.width) {
        if first.is_none_or(|(_, later_width)| later_width == pair.width) {
            first = Some((pair.closer, width));
        }
    }
    let Some((closer, width)) = first else { return Vec::new() };
    let closer_line = Line::at(scene.text, closer.span().start);
    let is_inside = |line: &Line<'_>| line.width() > width || scene.first_token(*line).is_none();
    let inside = closer_line.preceding().take_while(is_inside).filter(|it| it.width() > width);
    let body = inside.last().unwrap_or(closer_line);
    let Some(header_end) = scene.token_before(body.first) else { return Vec::new() };
    let header_end = Span::at(header_end.span().end);
    let evidence = if body.start < closer_line.start { Evidence::Strong } else { Evidence::Weak };
    let message = format!("this {} closes nothing", quoted(closer.bytes()));
    let error = scene
        .blame(closer.span(), message)
        .with_label(Span::at(body.first), "by its indentation, the block begins here");
    let language = scene.tree.language();
    let opener = vocabulary.opener(closer.kind()).and_then(|it| language.tables().tokens[it.index()].literal.as_ref());
    let opened = opener.map(|opener| {
        let error = error.clone().with_help(format!("insert {}", quoted(opener.as_bytes())));
        Suspect::offering(evidence, TextEdit::insert(header_end.start, format!(" {opener}")), error)
    });
    let headed = with_borrowed_header(scene, closer_line, TextEdit::skip(body.start, body.start));
    let headed = headed.map(|edits| Suspect { evidence, edits, errors: vec![error.clone()] });
    opened.into_iter().chain(headed).collect()
}
