//! Suspects that the last line of a block is lost, where that is more than a closer, as `</list>` is.
//!
//! The indentation then falls past the block's first line with no line at its level. The last line
//! of a block nearby stands in for it, as missing tokens.

use super::line::Line;
use super::suspect::{Evidence, Scene, Suspect, TextEdit};
use crate::source::Span;

/// How many lines before an error are searched, and how many blocks and last lines are tried.
const SEARCHED_LINES: usize = 500;
const BLOCKS: usize = 4;
const FOOTERS: usize = 4;
const LONGEST_FOOTER: usize = 80;

pub(super) fn suspects(scene: Scene<'_>) -> Vec<Suspect> {
    let mut lines = Vec::from_iter(scene.line.preceding().take(SEARCHED_LINES));
    lines.reverse();
    lines.push(scene.line);
    let mut suspects = Vec::new();
    for (header, next) in unclosed_blocks(&lines).into_iter().rev().take(BLOCKS) {
        let error = (scene.error.clone())
            .with_label(header.span(), "by the indentation, what this line begins is not closed")
            .with_label(Span::at(next.first), "a line may be missing before this one");
        for footer in footers(&lines, header) {
            let text = [header.indentation(), footer, header.line_break()].concat();
            let edits = vec![TextEdit::insert(next.start, text)];
            suspects.push(Suspect { evidence: Evidence::Weak, edits, errors: vec![error.clone()] });
        }
    }
    suspects
}

/// Each line that deeper ones follow, and then a shallower one, with that one. Both begin with
/// punctuation, since a statement that only runs on over several lines needs no closing.
fn unclosed_blocks<'t>(lines: &[Line<'t>]) -> Vec<(Line<'t>, Line<'t>)> {
    let mut headers: Vec<Line<'_>> = Vec::new();
    let mut blocks = Vec::new();
    for pair in lines.windows(2) {
        let (previous, line) = (pair[0], pair[1]);
        if line.width() > previous.width() {
            headers.push(previous);
        }
        while let Some(header) = headers.pop_if(|header| header.width() >= line.width()) {
            if header.width() > line.width() && is_marked(header) && is_marked(line) {
                blocks.push((header, line));
            }
        }
    }
    blocks
}

fn is_marked(line: Line<'_>) -> bool {
    line.content().first().is_some_and(u8::is_ascii_punctuation)
}

/// Lines that end blocks, one of each sort. Those come first that begin as `header` does.
fn footers<'t>(lines: &[Line<'t>], header: Line<'_>) -> Vec<&'t [u8]> {
    let ends = lines.windows(2).filter(|pair| pair[1].width() < pair[0].width()).map(|it| it[1]);
    let usable = ends.filter(|&line| is_marked(line) && line.span().len() <= LONGEST_FOOTER);
    let mut footers = Vec::from_iter(usable.map(Line::content));
    footers.sort_by_key(|it| (it.first() != header.content().first(), it.first(), it.last()));
    footers.dedup_by_key(|it| (it.first(), it.last()));
    footers.truncate(FOOTERS);
    footers
}
