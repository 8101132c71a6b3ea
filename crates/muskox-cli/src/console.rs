//! The two output streams, and how a run ends.
//!
//! A [`Failure`] is only an exit status: whoever makes one has already reported its cause.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
use clap::builder::styling::Style;
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Sources;

/// Why a run did not succeed. The greater takes precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    /// The grammar or an input has errors.
    Errors,
    /// The arguments are wrong, or a file cannot be read or written.
    Usage,
}

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    /// With source lines
    Human,
    /// One object a line
    Json,
}

/// Writes messages to standard error.
pub struct Console {
    format: MessageFormat,
    has_colour: bool,
    has_output_colour: bool,
    is_output_terminal: bool,
    is_output_closed: AtomicBool,
}

impl Console {
    pub fn new(format: MessageFormat) -> Self {
        let has_colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        Console {
            format,
            has_colour,
            has_output_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            is_output_terminal: io::stdout().is_terminal(),
            is_output_closed: AtomicBool::new(false),
        }
    }

    /// Whether a person reads standard output.
    pub fn is_output_for_people(&self) -> bool {
        self.is_output_terminal || self.has_output_colour
    }

    /// `style`, if standard output has colour.
    pub fn in_output(&self, style: Style) -> Style {
        if self.has_output_colour { style } else { Style::new() }
    }

    /// Whether a person reads standard error, so that more than messages may go there.
    pub fn is_for_people(&self) -> bool {
        self.format == MessageFormat::Human
    }

    /// Whether a write to standard output has failed, as it does once the reader has gone.
    pub fn is_output_closed(&self) -> bool {
        self.is_output_closed.load(Ordering::Relaxed)
    }

    /// Renders `diagnostics` onto `text`, and fails if one is an error.
    pub fn render(
        &self,
        diagnostics: &[Diagnostic],
        sources: &Sources<'_>,
        text: &mut String,
    ) -> Outcome {
        for diagnostic in diagnostics {
            *text += &match self.format {
                MessageFormat::Json => diagnostic.to_json(sources) + "\n",
                MessageFormat::Human if self.has_colour => {
                    diagnostic.render_in_color(sources) + "\n\n"
                }
                MessageFormat::Human => diagnostic.render_in(sources) + "\n\n",
            };
        }
        if diagnostics.iter().any(Diagnostic::is_error) { Err(Failure::Errors) } else { Ok(()) }
    }

    /// Writes what [`render`](Self::render) made.
    pub fn write(&self, rendered: &str) {
        // There is nowhere left to report that standard error is broken.
        _ = anstream::stderr().lock().write_all(rendered.as_bytes());
    }

    /// Writes `diagnostics`, and fails if one is an error.
    pub fn report(&self, diagnostics: &[Diagnostic], sources: &Sources<'_>) -> Outcome {
        let mut text = String::new();
        let outcome = self.render(diagnostics, sources, &mut text);
        self.write(&text);
        outcome
    }

    /// Writes an error in the arguments, or of a file that cannot be read or written.
    pub fn refuse(&self, error: Diagnostic) -> Failure {
        _ = self.report(&[error], &Sources::new());
        Failure::Usage
    }

    /// Lets `write` write results to standard output. A reader that stops early is no failure.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let written = write(&mut out).and_then(|()| out.flush());
        self.is_output_closed.fetch_or(written.is_err(), Ordering::Relaxed);
        match written {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                let message = format!("cannot write to standard output: {error}");
                Err(self.refuse(Diagnostic::error("unwritable-file", message)))
            }
            _ => Ok(()),
        }
    }
}

/// An error in the arguments.
pub fn usage(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("usage", message)
}
