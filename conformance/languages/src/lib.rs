//! The shipped languages, each with real code and its own parser to compare with.

pub mod oracle;
pub mod table;

use std::error::Error;
use std::path::Path;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Goes to `conformance/`, where the table's paths start.
pub fn enter_folder() -> std::io::Result<()> {
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))
}
