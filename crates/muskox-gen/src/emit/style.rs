//! The choices about a typed module that belong to the crate that holds it, not to the grammar.

/// How the module of a `.mox` grammar is written.
#[derive(Clone, Debug, Default)]
pub struct Style {
    /// Marks every enum `#[non_exhaustive]`, so that the grammar can grow under other crates.
    pub non_exhaustive: bool,
    /// The file beside the module that holds the stored tables. The caller writes it.
    pub tables_file: Option<String>,
}
