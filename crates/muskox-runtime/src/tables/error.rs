//! Why tables are refused.

use std::fmt;

/// Why stored tables cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// They were written by a later Muskox, in the format with this number.
    UnknownFormat(u32),
    /// They are cut short or contradict themselves, in the way described.
    Damaged(String),
    /// They were written by a later Muskox, and have the section or the variant described.
    UnknownPart(String),
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unknown = match self {
            LoadError::UnknownFormat(format) => &format!("format {format}"),
            LoadError::UnknownPart(part) => part,
            LoadError::Damaged(fault) => {
                let advice = "regenerate them from their grammar";
                return write!(f, "these tables are damaged ({fault}): {advice}");
            }
        };
        write!(
            f,
            "these tables have {unknown}, which this Muskox does not know: update the `muskox` \
             crate, or regenerate them with this version's `muskox generate`"
        )
    }
}

impl std::error::Error for LoadError {}

pub(super) type Checked = Result<(), LoadError>;

pub(super) fn require(holds: bool, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(LoadError::Damaged(fault.to_owned())) }
}

#[cfg(feature = "json")]
pub(super) fn parse_json<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, LoadError> {
    serde_json::from_str(json).map_err(|error| LoadError::Damaged(error.to_string()))
}
