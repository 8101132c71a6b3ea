//! Messages for people, as plain data. The library hands them to a [`Sink`] and never prints.

#[cfg(feature = "json")]
mod json;
#[cfg(feature = "render")]
mod render;
mod sink;
mod spelling;

use std::borrow::Cow;
use std::fmt;

#[cfg(feature = "json")]
pub use json::{JsonSink, printable_json};
#[cfg(feature = "render")]
pub use render::TerminalSink;
pub use sink::{Counts, Sink};
pub use spelling::did_you_mean;

use crate::source::Location;

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing.
    Info,
    /// Probably a mistake.
    Warning,
    /// Certainly a mistake.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Info => "info",
            Severity::Warning => "warning",
            Severity::Error => "error",
        })
    }
}

/// One message about one cause.
///
/// ```
/// use muskox::{Diagnostic, Span};
///
/// let error = Diagnostic::error("undefined", "`y` has no value").at(Span::new(4, 5));
/// assert!(error.render("sum.txt", "x + y").contains("sum.txt:1:5"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// A stable name for this kind of message, such as `unmatched-text`.
    pub code: Cow<'static, str>,
    /// What is wrong, in one line.
    pub message: String,
    /// Where it is wrong.
    pub location: Option<Location>,
    /// Remarks on places. One at [`location`](Self::location) is shown under its caret.
    pub labels: Vec<Label>,
    /// Further facts, one line each.
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
    /// The edits that together carry out [`help`](Self::help).
    pub edits: Vec<Edit>,
    /// For a syntax error, the name of every token that could have come next.
    pub expected: Vec<String>,
}

/// A remark on a place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The place.
    pub location: Location,
    /// The remark.
    pub text: String,
}

/// A suggested change to a source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The text to replace; empty for an insertion.
    pub location: Location,
    /// What to put there; empty for a deletion.
    pub replacement: String,
}

impl Diagnostic {
    /// A message with no place yet.
    pub fn new(
        severity: Severity,
        code: impl Into<Cow<'static, str>>,
        message: impl Into<String>,
    ) -> Self {
        Diagnostic {
            severity,
            code: code.into(),
            message: message.into(),
            location: None,
            labels: Vec::new(),
            notes: Vec::new(),
            help: None,
            edits: Vec::new(),
            expected: Vec::new(),
        }
    }

    /// An error with no place yet.
    pub fn error(code: impl Into<Cow<'static, str>>, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    /// A warning with no place yet.
    pub fn warning(code: impl Into<Cow<'static, str>>, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    /// A piece of information with no place yet.
    pub fn info(code: impl Into<Cow<'static, str>>, message: impl Into<String>) -> Self {
        Self::new(Severity::Info, code, message)
    }

    /// Sets the place. A node or a token knows its source; a bare span is in [the first](crate::source::SourceId::FIRST).
    #[must_use]
    pub fn at(mut self, location: impl Into<Location>) -> Self {
        self.location = Some(location.into());
        self
    }

    /// Adds a remark on a place.
    #[must_use]
    pub fn with_label(mut self, location: impl Into<Location>, text: impl Into<String>) -> Self {
        self.labels.push(Label { location: location.into(), text: text.into() });
        self
    }

    /// Adds a further fact.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Says what to do.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds a suggested change.
    #[must_use]
    pub fn with_edit(mut self, location: impl Into<Location>, text: impl Into<String>) -> Self {
        self.edits.push(Edit { location: location.into(), replacement: text.into() });
        self
    }

    /// Whether the severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Its own place, and those of its labels and edits.
    pub(crate) fn locations_mut(&mut self) -> impl Iterator<Item = &mut Location> {
        let labels = self.labels.iter_mut().map(|label| &mut label.location);
        let edits = self.edits.iter_mut().map(|edit| &mut edit.location);
        self.location.iter_mut().chain(labels).chain(edits)
    }
}

/// The first line of the message: `error[code]: message`.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}", self.severity, printable(&self.code), printable(&self.message))
    }
}

impl std::error::Error for Diagnostic {}

pub(crate) fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}

/// `text` with an escape for each character that would steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers_terminal) {
        return text.into();
    }
    let escape =
        |c: char| if steers_terminal(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(escape).collect()
}

/// A character, or its code if it would look like a space or like nothing.
fn visible(c: char) -> String {
    // After a letter, an accent is not escaped.
    let is_unseen = !c.is_ascii() && format!("a{c}").escape_debug().count() > 2;
    if is_unseen { c.escape_unicode().to_string() } else { c.to_string() }
}

/// A piece of the user's text for a message: in backticks, printable, and cut short if long.
pub fn quoted(bytes: &[u8]) -> String {
    const LONGEST: usize = 32;
    let start = &bytes[..bytes.len().min(4 * (LONGEST + 1))];
    let mut pieces = start.utf8_chunks().flat_map(|chunk| {
        let invalid = chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}"));
        chunk.valid().chars().map(visible).chain(invalid)
    });
    let shown: String = pieces.by_ref().take(LONGEST).collect();
    let rest = if pieces.next().is_some() { "…" } else { "" };
    // As in Markdown, a backtick inside takes two around it.
    let [open, close] = if shown.contains('`') { ["`` ", " ``"] } else { ["`", "`"] };
    format!("{open}{}{rest}{close}", printable(&shown))
}
