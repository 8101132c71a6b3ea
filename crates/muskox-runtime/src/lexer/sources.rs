//! The stack of sources: the one that is being read, and those that wait for it to end.
//!
//! Offsets here count from the start of the text at hand, which for a stream is not the start of
//! its source.

use std::path::Path;
use std::sync::Arc;

use super::input::Input;
use crate::dfa::walk::Supply;
use crate::diagnostic::Diagnostic;
use crate::source::{Files, Location, Provider, SourceId, Text};
use crate::tables::{ModeId, TokenKind};

/// How deep includes may nest.
const INCLUDE_DEPTH_LIMIT: usize = 200;

/// What happens at the end of an included source. By default the lexer returns to the includer,
/// and keeps the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Include {
    returns_by_hand: bool,
    releases: bool,
}

impl Include {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// The source's end is an end of input: the mode's `eof` rule runs, and there are no more
    /// tokens until `leave` is called.
    #[must_use]
    pub fn returning_by_hand(self) -> Self {
        Include { returns_by_hand: true, ..self }
    }

    /// The source's text is freed on return. Its name and its line numbers remain.
    #[must_use]
    pub fn releasing(self) -> Self {
        Include { releases: true, ..self }
    }
}

/// The progress through one source.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub offset: usize,
    /// No block starts before this. That bounds the work that the lanes can waste.
    pub lanes_from: usize,
    /// How many matches in a row took no text.
    pub stalls: u32,
    /// The kind of the latest match.
    pub last_kind: TokenKind,
    /// The modes whose rule for the end of input has run.
    pub ended_modes: Vec<ModeId>,
    how_included: Include,
    /// Whether the rest of the source is to be skipped.
    pub is_leaving: bool,
}

/// A source that waits for the one that it includes.
#[derive(Clone)]
struct Suspended<'a> {
    included: Option<(SourceId, Text<'a>)>,
    place: Place,
}

pub(crate) struct SourceStack<'a> {
    pub input: Input<'a>,
    pub place: Place,
    pub provider: Option<Box<dyn Provider + Send + 'a>>,
    /// The sources that include the current one, the outermost first.
    suspended: Vec<Suspended<'a>>,
    /// The source that a hook has asked for. It is entered once the hook's token is complete.
    entering: Option<(SourceId, Include)>,
    /// While anyone else holds this, a stream forgets no text.
    pin: Option<Arc<()>>,
}

/// The place in every open source at one moment.
#[derive(Clone)]
pub(crate) struct SourceSnapshot<'a> {
    current: Suspended<'a>,
    suspended: Vec<Suspended<'a>>,
    pin: Arc<()>,
}

impl<'a> SourceStack<'a> {
    #[inline]
    pub fn new(input: Input<'a>) -> Self {
        SourceStack {
            input,
            place: Place::default(),
            provider: None,
            suspended: Vec::new(),
            entering: None,
            pin: None,
        }
    }

    #[inline]
    pub fn is_outermost(&self) -> bool {
        self.suspended.is_empty()
    }

    /// Whether the end of the current source is an end of input.
    pub fn ends_input(&self) -> bool {
        self.is_outermost() || self.place.how_included.returns_by_hand
    }

    /// Where the next token will be sought.
    #[inline]
    pub fn next_location(&self) -> Location {
        self.input.locate(self.place.offset, self.place.offset)
    }

    /// The text of `location`, or nothing if it is gone.
    #[inline]
    pub fn bytes(&self, location: Location) -> &[u8] {
        self.input.find(location).map_or(&[], |(text, span)| &text.as_bytes()[span])
    }

    /// Asks for the file `path`, relative to the source of `at`.
    pub fn include_file(
        &mut self,
        path: &Path,
        how: Include,
        at: Location,
    ) -> Result<SourceId, Box<Diagnostic>> {
        let path = self.input.sources().resolve(at.source, path);
        let name = path.display().to_string();
        let read = match &self.provider {
            Some(provider) => provider.read(&path),
            None => Files::new().read(&path),
        };
        match read {
            Ok(text) => self.include_text(name, text, how, at),
            Err(error) => {
                let message = format!("cannot include `{name}`: {error}");
                Err(Diagnostic::error("missing-include", message).at(at).into())
            }
        }
    }

    pub fn include_text(
        &mut self,
        name: String,
        text: Text<'static>,
        how: Include,
        at: Location,
    ) -> Result<SourceId, Box<Diagnostic>> {
        let sources = self.input.sources();
        let is_this = |at: Location| sources[at.source].is_file(Path::new(&name));
        let refusal = if is_this(at) || sources.include_chain(at.source).any(is_this) {
            Diagnostic::error("include-cycle", format!("`{name}` includes itself"))
        } else if self.suspended.len() >= INCLUDE_DEPTH_LIMIT {
            let message = format!("includes nest more than {INCLUDE_DEPTH_LIMIT} deep");
            Diagnostic::error("include-depth", message)
        } else if self.is_entering() {
            Diagnostic::error("include-depth", "one token cannot include two sources")
        } else {
            let id = self.input.sources_mut().add_included(name, text, at);
            self.entering = Some((id, how));
            return Ok(id);
        };
        Err(refusal.at(at).into())
    }

    #[inline]
    pub fn is_entering(&self) -> bool {
        self.entering.is_some()
    }

    /// Enters the source that was asked for, if any.
    #[inline]
    pub fn enter_include(&mut self) {
        if let Some((id, how_included)) = self.entering.take() {
            let text = self.input.sources()[id].text().cloned().unwrap_or_default();
            let place =
                std::mem::replace(&mut self.place, Place { how_included, ..Place::default() });
            self.suspended.push(Suspended { included: self.input.included(), place });
            self.input.switch_to(Some((id, text)));
        }
    }

    /// Makes the current source end here. Returns `false` if it is not an included one.
    pub fn leave(&mut self) -> bool {
        self.place.is_leaving = !self.is_outermost();
        self.place.is_leaving
    }

    /// At the end of a source, returns to its includer, unless that is up to the user.
    pub fn resume_includer(&mut self) -> bool {
        let Place { how_included, is_leaving, .. } = self.place;
        if how_included.returns_by_hand && !is_leaving {
            return false;
        }
        let Some(Suspended { included, place }) = self.suspended.pop() else { return false };
        if how_included.releases {
            let finished = self.input.source();
            self.input.sources_mut().release(finished);
        }
        self.input.switch_to(included);
        self.place = place;
        true
    }

    /// A stream forgets no text for as long as the result lives.
    pub fn pin(&mut self) -> Arc<()> {
        self.pin.get_or_insert_default().clone()
    }

    /// Drops what a stream has passed, except for a little that messages can show, and for the
    /// lines and columns of `landmarks`. Says whether it did.
    #[cold]
    pub fn forget_passed_text(&mut self, landmarks: impl Iterator<Item = Location>) -> bool {
        const CONTEXT: usize = 1024;
        if self.pin.as_ref().is_some_and(|pin| Arc::strong_count(pin) > 1) {
            return false;
        }
        let floor = self.place.offset - CONTEXT;
        let is_boundary = |&offset: &usize| self.input.bytes()[offset] as i8 >= -0x40;
        let length = (floor..floor + 4).find(is_boundary).unwrap_or(floor);
        let landmarks = landmarks.filter(|at| at.source == SourceId::FIRST);
        self.input.drop_start(length, landmarks.map(|at| at.span.start));
        self.place.offset -= length;
        self.place.lanes_from = self.place.lanes_from.saturating_sub(length);
        true
    }

    pub fn snapshot(&mut self) -> SourceSnapshot<'a> {
        SourceSnapshot {
            current: Suspended { included: self.input.included(), place: self.place.clone() },
            suspended: self.suspended.clone(),
            pin: self.pin(),
        }
    }

    /// # Panics
    /// If the snapshot is another lexer's.
    pub fn restore(&mut self, snapshot: &SourceSnapshot<'a>) {
        let is_own = self.pin.as_ref().is_some_and(|own| Arc::ptr_eq(own, &snapshot.pin));
        assert!(is_own, "a checkpoint can be restored only in the lexer that made it");
        self.input.switch_to(snapshot.current.included.clone());
        self.place = snapshot.current.place.clone();
        self.suspended.clone_from(&snapshot.suspended);
    }
}
