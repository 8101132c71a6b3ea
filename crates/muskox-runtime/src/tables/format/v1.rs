//! Format 1: five values, one after another. It is released, so this file never changes.

use super::bytes::Reader;
use super::macros::records;
use crate::tables::error::LoadError;
use crate::tables::model::Tables;

pub(super) const NUMBER: u32 = 1;

records! {
    Tables { tokens, hooks, lexer, layout, parser }
}

pub(super) fn read_bytes(mut reader: Reader<'_>) -> Result<Tables, LoadError> {
    reader.is_format_1 = true;
    reader.finish()
}

/// Whether this format holds all of `tables`. It is found by trying, so it stays right whatever
/// the model gains: a later field comes back as its default, and a later variant not at all.
#[cfg(feature = "json")]
pub(super) fn holds(tables: &Tables) -> bool {
    let mut bytes = Vec::new();
    super::bytes::Stored::write(tables, &mut bytes);
    read_bytes(Reader::new(&bytes)).is_ok_and(|read| read == *tables)
}

#[cfg(feature = "json")]
pub(super) fn write_json(tables: &Tables) -> serde_json::Result<String> {
    #[derive(serde::Serialize)]
    struct Document<'t> {
        format: u32,
        #[serde(flatten)]
        tables: &'t Tables,
    }

    serde_json::to_string(&Document { format: NUMBER, tables })
}

#[cfg(feature = "json")]
pub(super) fn read_json(json: &str) -> Result<Tables, LoadError> {
    use crate::tables::error::{parse_json, require};

    let tables = parse_json(json)?;
    require(holds(&tables), "they have more than format 1 can")?;
    Ok(tables)
}
