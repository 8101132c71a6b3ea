//! Where indentation makes blocks, suspects that one line has the wrong one.
//!
//! The line may be the one that fails, the one before it, or one that began a block around it.
//! Several edits may make the text parse, so those come first that leave its steps most regular.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::line::{Line, begins_line};
use super::suspect::{Evidence, Scene, Suspect, TextEdit, is_code};
use crate::diagnostic::Diagnostic;
use crate::layout::width_of;
use crate::source::Span;
use crate::tables::Layout;

/// How many of the blocks around an error are looked at, and how many edits are tried.
const LEVELS: usize = 4;
const EDITS: usize = 24;

pub(super) fn suspects(scene: Scene<'_>) -> Vec<Suspect> {
    if !may_be_indentation(scene) {
        return Vec::new();
    }
    let lines = logical_lines(scene);
    let failing = lines.partition_point(|line| line.first < scene.span.start);
    let Some(failing_line) = lines.get(failing) else { return Vec::new() };
    let step = usual_step(&lines);
    let mut edits = Vec::new();
    for index in doubtful_lines(&lines, failing) {
        let roughness = |indentation: &[u8]| roughness(&lines, index, indentation, step);
        let own = lines[index].indentation();
        let mut options = options(&lines, index, step);
        options.push(failing_line.indentation().to_vec());
        for (number, option) in options.iter().enumerate() {
            if option != own && !options[..number].contains(option) {
                edits.push((roughness(own) - roughness(option), lines[index], option.clone()));
            }
        }
    }
    edits.sort_by_key(|&(gain, ..)| Reverse(gain));
    edits.into_iter().take(EDITS).map(|(_, line, text)| suspect(scene, line, text)).collect()
}

/// Whether the error is at the start of a line, or of a block, or at a block's end.
fn may_be_indentation(scene: Scene<'_>) -> bool {
    let line_end = match scene.tree.language().tables().layout {
        Some(Layout::Lines { newline, .. }) => Some(newline),
        Some(Layout::Blocks { .. }) => None,
        Some(Layout::Newlines { .. }) | None => return false,
    };
    let is_block_end = || {
        let mut skipped = scene.tree.tokens().filter(|token| token.is_skipped());
        let found = skipped.find(|token| token.span().start >= scene.span.start);
        found.is_some_and(|token| token.span().is_empty() && Some(token.kind()) != line_end)
    };
    !scene.is_at_end() && (begins_line(scene.text, scene.span.start) || is_block_end())
}

/// The lines whose indentation counts, as far as the text has been lexed.
fn logical_lines(scene: Scene<'_>) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut follows_layout = true;
    for token in scene.tree.tokens().filter(|token| !token.is_missing()) {
        if is_code(token) && follows_layout && begins_line(scene.text, token.span().start) {
            lines.push(Line::at(scene.text, token.span().start));
        }
        follows_layout = token.span().is_empty() || follows_layout && !is_code(token);
    }
    lines
}

/// What a block most often adds to the indentation.
fn usual_step<'t>(lines: &[Line<'t>]) -> &'t [u8] {
    let mut counts = BTreeMap::new();
    for pair in lines.windows(2) {
        let step = pair[1].indentation().strip_prefix(pair[0].indentation());
        if let Some(step) = step.filter(|step| !step.is_empty()) {
            *counts.entry(step).or_insert(0) += 1;
        }
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map_or(b"    ", |(step, _)| step)
}

/// The indexes of the line before `index`, and of the lines whose blocks that one is in.
fn enclosing(lines: &[Line<'_>], index: usize) -> impl Iterator<Item = usize> {
    let header =
        |&inner: &usize| lines[..inner].iter().rposition(|it| it.width() < lines[inner].width());
    std::iter::successors(index.checked_sub(1), header).take(LEVELS)
}

fn doubtful_lines(lines: &[Line<'_>], failing: usize) -> Vec<usize> {
    let mut indexes = vec![failing];
    for index in enclosing(lines, failing).flat_map(|header| [header, header + 1]) {
        if !indexes.contains(&index) {
            indexes.push(index);
        }
    }
    indexes
}

/// The indentations that a line could have been meant to have.
fn options(lines: &[Line<'_>], index: usize, step: &[u8]) -> Vec<Vec<u8>> {
    let next = lines.get(index + 1).map(|line| line.indentation());
    let mut options = Vec::from_iter(next.map(<[u8]>::to_vec));
    options.extend(enclosing(lines, index).map(|outer| lines[outer].indentation().to_vec()));
    options.extend(lines[..index].last().map(|previous| [previous.indentation(), step].concat()));
    options.extend(next.and_then(|next| next.strip_suffix(step)).map(<[u8]>::to_vec));
    options
}

/// How many of the steps to a line and from it would be unusual, if it had this indentation.
fn roughness(lines: &[Line<'_>], index: usize, indentation: &[u8], step: &[u8]) -> i32 {
    let is_usual = |from: &[u8], to: &[u8]| match from.strip_prefix(to) {
        Some(closed) => width_of(closed).is_multiple_of(width_of(step)),
        None => to.strip_prefix(from) == Some(step),
    };
    let previous = lines[..index].last().map_or(&[][..], |line| line.indentation());
    let next = lines.get(index + 1).map_or(indentation, |line| line.indentation());
    i32::from(!is_usual(previous, indentation)) + i32::from(!is_usual(indentation, next))
}

fn suspect(scene: Scene<'_>, line: Line<'_>, indentation: Vec<u8>) -> Suspect {
    let error = if scene.error.code == "indentation" && scene.span.start == line.first {
        scene.error.clone()
    } else {
        let fault = match width_of(&indentation).cmp(&line.width()) {
            _ if line.indentation().contains(&b'\t') && indentation.contains(&b' ') => {
                "has a tab, and those around it have spaces"
            }
            std::cmp::Ordering::Less => "is indented too far",
            std::cmp::Ordering::Equal => "is not indented as those around it are",
            std::cmp::Ordering::Greater => "is not indented far enough",
        };
        let first = scene.first_token(line).map_or(line.span(), |token| token.span());
        let error = Diagnostic::error("indentation", format!("this line {fault}")).at(first);
        match scene.span.start > line.end {
            true => error.with_label(scene.span, "so this does not fit"),
            false => error,
        }
    };
    let help = match indentation[..] {
        [] => "remove its indentation".to_owned(),
        [b'\t'] => "begin it with one tab".to_owned(),
        [b' '] => "begin it with one space".to_owned(),
        _ if !indentation.contains(&b'\t') => format!("begin it with {} spaces", indentation.len()),
        _ if !indentation.contains(&b' ') => format!("begin it with {} tabs", indentation.len()),
        _ => "indent it with the same tabs and spaces as its block".to_owned(),
    };
    let edit = TextEdit { span: Span::new(line.start, line.first), text: indentation };
    Suspect::offering(Evidence::Strong, edit, error.with_help(help))
}
