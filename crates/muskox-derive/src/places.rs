//! Carries Rust's spans through the generator, which knows only locations in a text.
//!
//! The text is every pattern and name, one after another. A location in it leads back to the span
//! of its attribute, and to the part of the pattern that is at fault.

use std::fmt::Write;

use muskox_gen::model::Name;
use muskox_runtime::diagnostic::{Diagnostic, printable};
use muskox_runtime::source::Location;
use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::{Error, Ident};

#[derive(Default)]
pub struct Places {
    /// In order of offset: where each text starts.
    all: Vec<(usize, String, Span)>,
}

impl Places {
    pub fn add(&mut self, text: &str, span: Span) -> Location {
        // The gap gives the end of each text an offset of its own.
        let start = self.all.last().map_or(0, |(start, text, _)| start + text.len() + 1);
        self.all.push((start, text.to_owned(), span));
        (start..start + text.len()).into()
    }

    pub fn name(&mut self, word: &Ident) -> Name {
        let text = word.unraw().to_string();
        Name { origin: self.add(&text, word.span()), text }
    }

    /// The compile error for a diagnostic. The generator's warnings are errors here too.
    pub fn error(&self, diagnostic: &Diagnostic) -> Error {
        let at = diagnostic.location.unwrap_or_default().span;
        let index = self.all.partition_point(|(start, ..)| *start <= at.start);
        let (start, text, span) = &self.all[index - 1];
        let mut message = diagnostic.message.clone();
        // Stable Rust cannot point inside a string.
        if let (Some(before), Some(part)) =
            (text.get(..at.start - start), text.get(at.start - start..at.end - start))
            && part.len() < text.len()
        {
            let width = |text| printable(text).chars().count();
            let (indent, carets) = (" ".repeat(width(before)), "^".repeat(width(part).max(1)));
            _ = write!(message, "\n  {}\n  {indent}{carets}", printable(text));
        }
        let labels = diagnostic.labels.iter().map(|label| &label.text);
        for note in labels.filter(|_| diagnostic.code != "duplicate-name").chain(&diagnostic.notes)
        {
            _ = write!(message, "\nnote: {note}");
        }
        if let Some(help) = &diagnostic.help {
            _ = write!(message, "\nhelp: {help}");
        }
        Error::new(*span, message)
    }
}
