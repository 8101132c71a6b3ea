//! Mends the seams between lanes, and the traps.
//!
//! Two walks that both end a token at the same byte agree from there on, since both restart there.
//! So each mend rewrites marks only until it ends a token where one is already marked.

use super::marks::{MarkMeanings, NONE, TRAP, WALK};
use super::table::{Entry, LaneTable};
use super::{Block, Lanes};
use crate::dfa::walk::{Failures, Supply};

/// Where one lane ended, and the state in which the next should have been there.
#[derive(Clone, Copy)]
pub(super) struct Seam {
    pub offset: usize,
    pub entry: Entry,
}

fn ends_token(mark: u8) -> bool {
    mark != NONE && mark != TRAP
}

/// Makes the marks those of a single walk over all of `text`. If that walk never meets the last
/// lane, returns the entry in which it ends.
#[inline(never)]
pub(super) fn seams(
    table: &LaneTable,
    text: &[u8],
    marks: &mut [u8],
    all: &[Seam],
) -> Option<Entry> {
    let mut mended = 0;
    for &Seam { mut offset, mut entry } in all {
        if offset < mended {
            continue;
        }
        loop {
            if let Some(exits) = table.exits(entry) {
                let length = exits.skip(&text[offset..]);
                marks[offset..offset + length].fill(NONE);
                offset += length;
            }
            let Some(&byte) = text.get(offset) else { return Some(entry) };
            entry = table.next(entry, byte);
            let guessed = std::mem::replace(&mut marks[offset], entry.mark());
            offset += 1;
            if ends_token(guessed) && ends_token(entry.mark()) {
                break;
            }
        }
        mended = offset;
    }
    None
}

/// A walk reached the end of a block that is not the last.
pub(crate) struct PastBlock;

impl Supply for Block<'_> {
    type Unknown = PastBlock;

    fn bytes(&self) -> &[u8] {
        self.text
    }

    fn extend(&mut self) -> Result<bool, PastBlock> {
        if self.is_last { Ok(false) } else { Err(PastBlock) }
    }
}

/// Lexes plainly around each trap. Returns how many of the marks now hold, and whether any that
/// it wrote is special.
#[inline(never)]
pub(super) fn traps(
    lanes: Lanes<'_>,
    mut block: Block<'_>,
    marks: &mut [u8],
    failures: &mut Failures,
) -> (usize, bool) {
    let (mut mended, mut wrote_special) = (0, false);
    while let Some(trap) = memchr::memchr(TRAP, &marks[mended..]).map(|found| mended + found) {
        let mut start = marks[..trap].iter().rposition(|&mark| mark != NONE).unwrap_or(0);
        marks[0] = NONE;
        loop {
            let Ok(Some((end, mark))) = token_at(lanes, &mut block, start, failures) else {
                return (start + 1, wrote_special);
            };
            wrote_special |= MarkMeanings::is_special(mark);
            marks[start + 1..end].fill(NONE);
            let guessed = std::mem::replace(&mut marks[end], mark);
            start = end;
            if end >= trap && ends_token(guessed) {
                break;
            }
        }
        mended = start;
    }
    (marks.len(), wrote_special)
}

/// The end and the mark of the token at `start`, unless it has no width or the text has ended.
/// Both offsets count from the block's start.
fn token_at(
    Lanes { table, walker, .. }: Lanes<'_>,
    block: &mut Block<'_>,
    start: usize,
    failures: &mut Failures,
) -> Result<Option<(usize, u8)>, PastBlock> {
    let (origin, start) = (block.start, block.start + start);
    if start == block.text.len() {
        return Ok(None);
    }
    let at_line_start =
        if start == origin { block.at_line_start } else { block.text[start - 1] == b'\n' };
    let from = if at_line_start { table.mode.line_start } else { table.mode.start };
    let Some(best) = walker.longest(block, from, start, failures)?.best else {
        return Ok(Some((walker.unmatched_end(block, start)? - origin, WALK)));
    };
    let token = walker.token_end(block, start, best)?;
    let mark = if token.unclosed_opener.is_some() { WALK } else { table.marks.of_rule(best.rule) };
    Ok((token.end > start).then_some((token.end - origin, mark)))
}
