//! Judges the messages and the tree of a file with one mistake.

use std::collections::HashSet;

use muskox::{Event, NodeKind, Tree};

use super::mistakes::{Mistake, line_begun_at};

/// The least share of the other statements that must keep their kind and depth.
const KEPT_STATEMENTS: f64 = 0.9;

/// The line of `offset`, from 1.
pub fn line_of(text: &str, offset: usize) -> usize {
    1 + text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count()
}

/// Whether there is one message, whose place or label is within a line of `line`.
pub fn is_one_message_near(tree: &Tree<'_>, line: usize) -> bool {
    let [error] = tree.errors() else { return false };
    let mut places = error.labels.iter().map(|label| label.location).chain(error.location);
    places.any(|at| line_of(tree.text(), at.span.start).abs_diff(line) <= 1)
}

/// Each node's start, kind and depth, in the order of a walk.
fn nodes<'t>(tree: &'t Tree<'_>) -> impl Iterator<Item = (usize, NodeKind, usize)> + 't {
    let mut depth = 0;
    tree.walk().filter_map(move |event| {
        match event {
            Event::Enter(node) => {
                depth += 1;
                return Some((node.span().start, node.kind(), depth));
            }
            Event::Leave(_) => depth -= 1,
            Event::Token(_) => {}
        }
        None
    })
}

/// Whether enough statements outside the mistake's lines are in the spoilt tree as in the good one.
/// A statement, in any language, is the outermost node that begins a line.
pub fn keeps_statements(good: &Tree<'_>, mistake: &Mistake, spoilt: &Tree<'_>) -> bool {
    let (text, span) = (good.text(), mistake.span);
    let mut statements = Vec::from_iter(nodes(good).skip(1));
    statements.dedup_by_key(|&mut (start, ..)| start);
    statements.retain(|&(start, ..)| line_begun_at(text, start).is_some());
    let first = text[..span.start].rfind('\n').map_or(0, |index| index + 1);
    let is_other =
        |start: usize| start < first || start >= span.end && text[span.start..start].contains('\n');
    statements.retain(|&(start, ..)| is_other(start));
    let found: HashSet<_> = nodes(spoilt).collect();
    let is_kept = |&&(start, kind, depth): &&(usize, NodeKind, usize)| {
        let start = if start < first { start } else { start + mistake.text.len() - span.len() };
        found.contains(&(start, kind, depth))
    };
    statements.iter().filter(is_kept).count() as f64 >= KEPT_STATEMENTS * statements.len() as f64
}
