//! Saves and restores all that decides a lexer's next tokens.

use std::sync::Arc;

use super::BLOCK;
use super::Lexer;
use super::include::Suspended;
use super::modes::Modes;
use super::scanner::Place;
use crate::diagnostic::Counts;
use crate::layout::LayoutFilter;
use crate::source::{SourceId, Text};

/// A lexer's offset, modes, indentation and open includes at one moment.
///
/// While a checkpoint lives, a lexer that reads a stream keeps all the text that follows it.
#[derive(Clone)]
pub struct Checkpoint<'a> {
    place: Place,
    modes: Modes,
    included: Option<(SourceId, Text<'a>)>,
    suspended: Vec<Suspended<'a>>,
    layout: Option<Box<LayoutFilter>>,
    messages: (usize, Counts),
    pin: Arc<()>,
}

impl<'a, H> Lexer<'a, H> {
    /// Saves the lexer's state. The state of its hooks is theirs to save.
    pub fn checkpoint(&mut self) -> Checkpoint<'a> {
        let scanner = &mut self.scanner;
        Checkpoint {
            place: scanner.place.clone(),
            modes: scanner.modes.clone(),
            included: scanner.input.included(),
            suspended: scanner.suspended.clone(),
            layout: self.layout.clone(),
            messages: (scanner.messages.kept.len(), scanner.messages.counts),
            pin: scanner.pin.get_or_insert_default().clone(),
        }
    }

    /// Goes back, or forward again, to a checkpoint. Messages since then are withdrawn, unless a
    /// sink already has them.
    ///
    /// # Panics
    /// If the checkpoint is another lexer's.
    pub fn restore(&mut self, checkpoint: &Checkpoint<'a>) {
        let Checkpoint { mut place, modes, included, suspended, layout, messages, pin } =
            checkpoint.clone();
        let scanner = &mut self.scanner;
        let is_own = scanner.pin.as_ref().is_some_and(|own| Arc::ptr_eq(own, &pin));
        assert!(is_own, "a checkpoint can be restored only in the lexer that made it");
        let source = scanner.input.source();
        scanner.input.switch_to(included);
        if scanner.input.source() != source {
            scanner.failures.clear();
        } else if scanner.place.offset.abs_diff(place.offset) < BLOCK {
            // Otherwise each short step back could cost a whole block.
            place.lanes_from = scanner.place.lanes_from;
        }
        (scanner.place, scanner.modes, scanner.suspended) = (place, modes, suspended);
        scanner.messages.kept.truncate(messages.0);
        (scanner.messages.counts, scanner.value, self.layout) = (messages.1, None, layout);
        scanner.find_in_cache();
    }
}

crate::opaque_debug!(Checkpoint<'_>);
