//! A second thread, which runs the lanes ahead of the parser and maps the tree's pages.
//!
//! Its blocks are only a cache, as the lanes' always are: what the first mode gives from some offset
//! on. They serve wherever the lexer is in that mode at the edge of one of their tokens. So hooks,
//! modes and lexing again work as before, and the tree is the same.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{Builder, Scope};

use crate::dfa::lanes::{BLOCK, Block, Lanes, Lexed, Scratch};
use crate::dfa::walk::Failures;
use crate::memory::Pages;
use crate::source::BYTE_ORDER_MARK;
use crate::tokens::Arrays;

/// How many blocks may be lexed before they are wanted.
const BLOCKS_AHEAD: usize = 24;
/// To wake the thread costs about as much as to take a block, so it is given several at once.
const BLOCKS_AT_ONCE: usize = 8;

/// The lexer's end of it. The thread ends when this is dropped.
pub(crate) struct Assistant {
    jobs: Sender<Job>,
    blocks: Receiver<LexedBlock>,
    current: LexedBlock,
    spent: Vec<Arrays>,
}

enum Job {
    /// Lexes the next block into these arrays.
    Lex(Arrays),
    Map(Pages),
}

/// Its ends are offsets in the text.
#[derive(Default)]
struct LexedBlock {
    tokens: Arrays,
    may_be_special: bool,
}

impl Assistant {
    /// Nothing, if the system has no thread to give. `text` is shorter than 4 GiB.
    pub fn start<'s>(scope: &'s Scope<'s, '_>, lanes: Lanes<'s>, text: &'s [u8]) -> Option<Self> {
        let ((jobs, to_do), (lexed, blocks)) = (channel(), channel());
        (1..BLOCKS_AHEAD).try_for_each(|_| jobs.send(Job::Lex(Arrays::default()))).ok()?;
        Builder::new().spawn_scoped(scope, move || serve(lanes, text, to_do, lexed)).ok()?;
        Some(Assistant { jobs, blocks, current: LexedBlock::default(), spent: Vec::new() })
    }

    pub fn map(&self, pages: Pages) {
        _ = self.jobs.send(Job::Map(pages));
    }

    /// Appends tokens from `start` on that end by `limit`, if it has any. Their ends count from
    /// `bias` at `start`.
    pub fn take(
        &mut self,
        start: usize,
        limit: usize,
        bias: u32,
        out: &mut Arrays,
    ) -> Option<Lexed> {
        // The lanes do not know that a line starts after a byte-order mark.
        if start <= BYTE_ORDER_MARK.len() {
            return None;
        }
        while self.current.tokens.ends.last().is_none_or(|&end| end as usize <= start) {
            let spent = std::mem::replace(&mut self.current, self.blocks.recv().ok()?);
            self.spent.push(spent.tokens);
            if self.spent.len() == BLOCKS_AT_ONCE {
                self.spent.drain(..).for_each(|tokens| _ = self.jobs.send(Job::Lex(tokens)));
            }
        }
        let Arrays { kinds, ends } = &self.current.tokens;
        let first = ends.binary_search(&(start as u32)).ok()? + 1;
        let last = ends.partition_point(|&end| end as usize <= limit);
        let covered = *ends[first..last].last()? as usize - start;
        let shift = bias.wrapping_sub(start as u32);
        out.kinds.extend_from_slice(&kinds[first..last]);
        out.ends.extend(ends[first..last].iter().map(|end| end.wrapping_add(shift)));
        Some(Lexed { covered, may_be_special: self.current.may_be_special })
    }
}

fn serve(lanes: Lanes<'_>, text: &[u8], jobs: Receiver<Job>, blocks: Sender<LexedBlock>) {
    let (mut scratch, mut failures) = (Scratch::default(), Failures::default());
    let mut blocks = Some(blocks);
    let mut start = 0;
    for job in jobs {
        match (job, &blocks) {
            (Job::Map(pages), _) => pages.map_now(),
            (Job::Lex(_), None) => {}
            (Job::Lex(mut tokens), Some(sender)) => {
                let end = text.len().min(start + BLOCK);
                let at_line_start = start == 0 || text[start - 1] == b'\n';
                let is_last = end == text.len();
                let block = Block { text: &text[..end], start, at_line_start, is_last };
                // A token of no width stands first, so that the block's start is an edge too.
                tokens.truncate(0);
                tokens.push(Default::default(), start as u32);
                let Lexed { covered, may_be_special } =
                    lanes.lex(block, &mut scratch, &mut failures, start as u32, &mut tokens);
                _ = sender.send(LexedBlock { tokens, may_be_special });
                start = if 2 * covered > BLOCK { start + covered } else { end };
                // With no sender, the lexer does not wait for a block that will never come.
                blocks.take_if(|_| is_last);
            }
        }
    }
}
