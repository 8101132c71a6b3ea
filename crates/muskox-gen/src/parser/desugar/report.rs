//! The messages of desugaring, each given once.

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;

use crate::model::Name;

/// An error has been reported.
#[derive(Clone, Copy, Debug)]
pub struct Failed;

pub type Outcome<T> = Result<T, Failed>;

/// Diagnostics, one for each fault, however many times the text that holds it is expanded.
#[derive(Default)]
pub struct Report {
    pub diagnostics: Vec<Diagnostic>,
    /// The place and the code of each.
    seen: BTreeSet<(Option<Location>, String)>,
}

impl Report {
    pub fn add(&mut self, new: Diagnostic) -> Failed {
        if self.seen.insert((new.location, new.code.to_string())) {
            self.diagnostics.push(new);
        }
        Failed
    }

    pub fn unless_errors<T>(&self, value: T) -> Outcome<T> {
        if self.diagnostics.iter().any(Diagnostic::is_error) { Err(Failed) } else { Ok(value) }
    }
}

pub fn covers_nothing(label: &Name) -> Diagnostic {
    Diagnostic::warning("empty-label", format!("the label `{}` covers nothing", label.text))
        .at(label.origin)
        .with_note("a label passes over hooks, separators and whatever has a label of its own")
}
