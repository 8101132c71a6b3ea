//! Every language as plain data, for the `muskox` command.

/// One language.
#[derive(Debug)]
pub struct Shipped {
    pub name: &'static str,
    /// Its grammar's `option extensions`.
    pub extensions: &'static [&'static str],
    /// Its own name, and that of each language which its grammar imports, directly or not.
    pub bases: &'static [&'static str],
    /// Its stored tables.
    pub tables: &'static [u8],
}

include!("generated/catalog.rs");
