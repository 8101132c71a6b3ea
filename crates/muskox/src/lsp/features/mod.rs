//! What an editor can be told from a tree alone. Offsets are those of the tree's text.

mod completion;
mod outline;
mod structure;

use muskox_runtime::editor::Class;

pub(super) use completion::completions_with;
pub use completion::{Completion, completions};
pub(super) use outline::{Symbol, outline};
pub(super) use structure::{folds, selections};

use crate::{Span, Tree};

/// Each token that has text, in order, with the class that its grammar gives it.
pub fn classes(tree: &Tree<'_>) -> Vec<(Span, Class)> {
    tree.classes()
}
