//! A name, and the place where it is written.

use muskox_runtime::source::Location;

/// A word as the user wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// The word.
    pub text: String,
    /// Where it stands.
    pub origin: Location,
}
