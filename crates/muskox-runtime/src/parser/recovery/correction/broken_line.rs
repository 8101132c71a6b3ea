//! Suspects a line that is half typed.
//!
//! A half-typed line is skipped. If it began a block, the first line of a like block stands in for
//! it as missing tokens, so that the lines under it keep their place in the tree.

use super::line::Line;
use super::pairs::open_pairs;
use super::suspect::{Evidence, Scene, Suspect, TextEdit};
use crate::language::Language;
use crate::lexer::lex_alone;
use crate::tables::TokenKind;

/// How many lines on either side are searched for headers, and how many of those are tried.
const SEARCHED_LINES: usize = 200;
const HEADERS: usize = 8;
/// How many of the open pairs may have been opened by the broken line.
const OPEN_PAIRS: usize = 2;
/// A longer line is not typed by hand.
const LONGEST_LINE: usize = 200;

pub(super) fn suspects(scene: Scene<'_>) -> Vec<Suspect> {
    if !scene.has_sequel {
        return Vec::new();
    }
    let previous = scene.token_before(scene.line.first).map(|token| token.span().end);
    let openers = open_pairs(scene).into_iter().take(OPEN_PAIRS).map(|it| it.opener.span().start);
    let mut lines: Vec<Line<'_>> = Vec::new();
    // An error in the middle of a line is not for want of its end.
    let is_at_edge =
        scene.span.start == scene.line.first || scene.span.end >= scene.line.span().end;
    let own = is_at_edge.then_some(scene.span.start);
    let openers = openers.filter(|&offset| offset < scene.line.start);
    for offset in own.into_iter().chain(previous).chain(openers) {
        let line = Line::at(scene.text, offset);
        // To skip the only line would be to give up.
        let is_whole = line.preceding().next().is_none() && line.following().next().is_none();
        if !is_whole
            && line.span().len() < LONGEST_LINE
            && lines.iter().all(|other| other.start != line.start)
        {
            lines.push(line);
        }
    }
    lines.into_iter().flat_map(|line| half_typed(scene, line)).collect()
}

fn half_typed(scene: Scene<'_>, line: Line<'_>) -> Vec<Suspect> {
    let mut error = scene.error.clone();
    if line.start != scene.line.start {
        error = error.with_label(line.span(), "this line may be incomplete");
    }
    let skip = TextEdit::skip(line.start, line.after);
    let mut options = Vec::new();
    if line.is_header() {
        options.extend(with_borrowed_header(scene, line, skip.clone()));
    }
    options.push(vec![skip]);
    let suspect = |edits| Suspect { evidence: Evidence::Weak, edits, errors: vec![error.clone()] };
    options.into_iter().map(suspect).collect()
}

/// Edits that put headers from nearby in the place of what `skip` takes out, at the indentation of
/// `like`. Those come first that begin or are indented as it is.
pub(super) fn with_borrowed_header(
    scene: Scene<'_>,
    like: Line<'_>,
    skip: TextEdit,
) -> impl Iterator<Item = Vec<TextEdit>> {
    let near = like.preceding().take(SEARCHED_LINES).chain(like.following().take(SEARCHED_LINES));
    let is_code =
        |line: Line<'_>| line.start > scene.span.start || scene.first_token(line).is_some();
    let is_usable =
        |line: &Line<'_>| line.span().len() < LONGEST_LINE && line.is_header() && is_code(*line);
    let mut headers = Vec::from_iter(near.filter(is_usable));
    headers.sort_by_key(|it| {
        let distance = it.start.abs_diff(like.start);
        (first_word(*it) != first_word(like), it.width() != like.width(), distance)
    });
    let mut shapes = Vec::new();
    headers.retain(|line| {
        let shape = (first_word(*line), line.content().last());
        let is_new = !shapes.contains(&shape);
        shapes.push(shape);
        is_new
    });
    let language = scene.tree.language();
    let whole = headers.into_iter().filter(move |&header| ends_its_tokens(language, header));
    whole.take(HEADERS).map(move |header| {
        let text = [like.indentation(), header.content(), like.line_break()].concat();
        vec![skip.clone(), TextEdit::insert(skip.span.end, text)]
    })
}

/// Whether code comes after a line. In a string or a comment that it left open, any text would parse.
fn ends_its_tokens(language: &Language, line: Line<'_>) -> bool {
    let text = [line.content(), b"\nx"].concat();
    let (tokens, _) = lex_alone(language, &text);
    tokens.split_last().is_some_and(|(last, own)| {
        last.span.start == text.len() - 1 && own.iter().all(|token| token.kind != TokenKind::ERROR)
    })
}

/// The letters that a line begins with, or else its first character.
fn first_word(line: Line<'_>) -> &[u8] {
    let content = line.content();
    let length = content.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    &content[..length.max(1).min(content.len())]
}
