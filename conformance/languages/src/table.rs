//! What is particular to each language. Paths and commands start from `conformance/`.

pub struct Language {
    pub name: &'static str,
    pub grammar: &'static str,
    /// Folders of real code. Files that the oracle refuses are left out.
    pub corpus: &'static [&'static str],
    /// Folders of files that are all wrong. They are counted, but have no target, since a grammar
    /// leaves some rules to a later pass.
    pub invalid: &'static [&'static str],
    pub extensions: &'static [&'static str],
    /// A program and its arguments. `oracle.rs` says how it must answer.
    pub oracle: &'static [&'static str],
    /// The nodes whose spans are compared, by the oracle's names.
    pub nodes: &'static [&'static str],
    /// Our name and the oracle's, for each node where they differ.
    pub renamed: &'static [(&'static str, &'static str)],
}

#[rustfmt::skip]
pub const LANGUAGES: &[Language] = &[
];
