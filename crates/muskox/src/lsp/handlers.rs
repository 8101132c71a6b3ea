//! The author's own code, and the guard that it runs under.

use std::panic::{AssertUnwindSafe, catch_unwind};

use muskox_runtime::editor::Class;

use super::project::File;
use crate::{Diagnostic, Location, Span};

type OnFile<'s, T> = Option<Box<dyn Fn(File<'_>) -> T + 's>>;
type AtOffset<'s, T> = Option<Box<dyn Fn(File<'_>, usize) -> T + 's>>;
type Rename<'s> = dyn Fn(File<'_>, usize, &str) -> Result<Vec<Location>, String> + 's;

#[derive(Default)]
pub(super) struct Handlers<'s> {
    pub diagnostics: OnFile<'s, Vec<Diagnostic>>,
    /// Whether those diagnostics take the place of the tree's own.
    pub replaces_errors: bool,
    pub definition: AtOffset<'s, Vec<Location>>,
    pub references: AtOffset<'s, Vec<Location>>,
    pub rename: Option<Box<Rename<'s>>>,
    pub hover: AtOffset<'s, Option<String>>,
    pub completion: AtOffset<'s, Vec<(String, Class)>>,
    pub formatting: OnFile<'s, Option<String>>,
    pub classes: OnFile<'s, Vec<(Span, Class)>>,
}

/// The result of `work`, or the message of its panic.
pub(super) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        format!("the server's code panicked: {}", text.unwrap_or("it gave no reason"))
    })
}
