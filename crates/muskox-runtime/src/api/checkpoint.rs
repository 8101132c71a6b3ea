//! Saves and restores all that decides a lexer's next tokens.

use super::lexer::Lexer;
use crate::dfa::lanes::BLOCK;
use crate::diagnostic::Counts;
use crate::layout::LayoutFilter;
use crate::lexer::{Modes, SourceSnapshot};

/// A lexer's offset, modes, indentation and open includes at one moment.
///
/// While a checkpoint lives, a lexer that reads a stream keeps all the text that follows it.
#[derive(Clone)]
pub struct Checkpoint<'a> {
    sources: SourceSnapshot<'a>,
    modes: Modes,
    layout: Option<Box<LayoutFilter>>,
    kept_messages: usize,
    counts: Counts,
}

impl<'a, H> Lexer<'a, H> {
    /// Saves the lexer's state. The state of its hooks is theirs to save.
    pub fn checkpoint(&mut self) -> Checkpoint<'a> {
        let state = &mut self.scanner.state;
        Checkpoint {
            sources: state.sources.snapshot(),
            modes: state.modes.clone(),
            layout: self.layout.clone(),
            kept_messages: state.log.kept.all().len(),
            counts: state.log.counts,
        }
    }

    /// Goes back, or forward again, to a checkpoint. Messages since then are withdrawn, unless a
    /// sink already has them.
    ///
    /// # Panics
    /// If the checkpoint is another lexer's.
    pub fn restore(&mut self, checkpoint: &Checkpoint<'a>) {
        let state = &mut self.scanner.state;
        let (before, lanes_from) = (state.sources.next_location(), state.sources.place.lanes_from);
        state.sources.restore(&checkpoint.sources);
        let after = state.sources.next_location();
        if before.source == after.source && before.span.start.abs_diff(after.span.start) < BLOCK {
            // Otherwise each short step back could cost a whole block.
            state.sources.place.lanes_from = lanes_from;
        }
        state.modes.clone_from(&checkpoint.modes);
        state.log.kept.truncate(checkpoint.kept_messages);
        state.log.counts = checkpoint.counts;
        state.value = None;
        self.layout.clone_from(&checkpoint.layout);
        self.scanner.follow();
    }
}

crate::opaque_debug!(Checkpoint<'_>);
