//! The tables: all that the engines need to know of a grammar.
//!
//! `model` is the plain data, `format` stores it, and `verify` refuses what the engines could not
//! run. The engines derive their tuned layouts from the model on first use, so tuning never breaks
//! tables that someone has stored.

mod analysis;
mod error;
mod format;
mod model;
mod verify;

pub use analysis::derivations::DERIVATION_LIMIT;
pub(crate) use analysis::derivations::{Derivation, cost};
pub use analysis::growth::{Growth, growth};
pub(crate) use analysis::kernels::{Item, Kernels};
pub use error::LoadError;
pub use format::{FORMAT, is_known_format};
pub use model::*;
pub use verify::PARSER_CELL_LIMIT;
