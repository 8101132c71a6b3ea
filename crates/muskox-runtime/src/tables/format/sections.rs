//! Reads and writes a list of sections. One that holds only the default is left out.
//!
//! As bytes, a section is its id, its length and its value. The ids rise, and [`END`] follows the
//! last, so that tables which are cut short between sections are noticed. In JSON it is a key.

use super::bytes::{Reader, Stored, undecodable, write_counted};
use crate::tables::error::{LoadError, require};

pub(super) const END: u8 = 0;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn write(id: u8, value: &impl Stored, bytes: &mut Vec<u8>) {
    let mut content = Vec::new();
    value.write(&mut content);
    bytes.push(id);
    write_counted(&content, bytes);
}

/// The id and the content of each section.
pub(super) fn split(mut reader: Reader<'_>) -> Result<Vec<(u8, &[u8])>, LoadError> {
    let mut sections = Vec::new();
    loop {
        match reader.byte().ok_or_else(undecodable)? {
            END => break,
            id => sections.push((id, reader.counted().ok_or_else(undecodable)?)),
        }
    }
    require(reader.is_at_end(), "there are bytes after the last section")?;
    require(sections.is_sorted_by(|a, b| a.0 < b.0), "a section is repeated or out of order")?;
    Ok(sections)
}

/// Whether every section in `bytes` has one of `ids`. Unlike [`split`], it runs at compile time.
pub(super) const fn are_known(bytes: &[u8], ids: &[u8]) -> bool {
    let mut offset = 0;
    while offset < bytes.len() && bytes[offset] != END {
        // The ids count from 1.
        if bytes[offset] as usize > ids.len() {
            return false;
        }
        offset += 1;
        let mut length = 0;
        let mut shift = 0;
        while offset < bytes.len() && shift < u32::BITS {
            let byte = bytes[offset];
            offset += 1;
            length |= (byte as usize & 0x7F) << shift;
            shift += 7;
            if byte < 0x80 {
                break;
            }
        }
        offset = offset.saturating_add(length);
    }
    true
}

#[cfg(feature = "json")]
pub(super) fn refuse_unknown_keys(json: &str, known: &[&str]) -> Result<(), LoadError> {
    type Keys = std::collections::BTreeMap<String, serde::de::IgnoredAny>;
    let keys: Keys = crate::tables::error::parse_json(json)?;
    match keys.into_keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) => Err(LoadError::UnknownPart(format!("the section {key:?}"))),
        None => Ok(()),
    }
}

/// The value of a section. That of `list[].field` is pairs of an index and a value, for the items
/// whose value is not the default.
macro_rules! get {
    ($place:expr) => {
        &$place
    };
    ($list:expr, $field:ident) => {
        &Vec::from_iter(
            (0_u32..)
                .zip(&$list)
                .filter(|(_, item)| !sections::is_default(&item.$field))
                .map(|(index, item)| (index, Clone::clone(&item.$field))),
        )
    };
}

/// Puts back what [`get`] gave.
macro_rules! set {
    ($value:expr => $place:expr) => {
        $place = $value
    };
    ($value:expr => $list:expr, $field:ident) => {{
        let pairs: Vec<(u32, _)> = $value;
        for (index, value) in pairs {
            let exists = (index as usize) < $list.len();
            crate::tables::error::require(exists, "a section names an item that does not exist")?;
            $list[index as usize].$field = value;
        }
    }};
}

/// Declares `IDS`, and the functions that read and write these sections in both forms.
macro_rules! sections {
    (format $format:expr; $($id:literal $key:ident: $($path:ident).+ $([].$field:ident)?;)*) => {
        use crate::tables::error::LoadError;
        use crate::tables::format::bytes::Reader;
        use crate::tables::format::sections::{self, get, set};
        use crate::tables::model::Tables;

        pub(super) const IDS: &[u8] = &[$($id),*];
        const _: () = { $(assert!(IDS[$id - 1] == $id, "the ids must count from 1");)* };

        pub(super) fn write_bytes(tables: &Tables, bytes: &mut Vec<u8>) {
            $(
                let value = get!(tables.$($path).+ $(, $field)?);
                if !sections::is_default(value) {
                    sections::write($id, value, bytes);
                }
            )*
            bytes.push(sections::END);
        }

        pub(super) fn read_bytes(reader: Reader<'_>) -> Result<Tables, LoadError> {
            let mut tables = Tables::default();
            for (id, content) in sections::split(reader)? {
                match id {
                    $($id => set!(Reader::new(content).finish()? => tables.$($path).+ $(, $field)?),)*
                    _ => return Err(LoadError::UnknownPart(format!("section {id}"))),
                }
            }
            Ok(tables)
        }

        #[cfg(feature = "json")]
        pub(super) use json::{read_json, write_json};

        #[cfg(feature = "json")]
        #[allow(non_camel_case_types, reason = "each section's type parameter is named for it")]
        mod json {
            use super::*;

            #[derive(serde::Serialize, serde::Deserialize)]
            struct Document<$($key),*> {
                format: u32,
                $(#[serde(skip_serializing_if = "Option::is_none")] $key: Option<$key>,)*
            }

            pub fn write_json(tables: &Tables) -> serde_json::Result<String> {
                serde_json::to_string(&Document {
                    format: $format,
                    $($key: Some(get!(tables.$($path).+ $(, $field)?))
                        .filter(|&value| !sections::is_default(value)),)*
                })
            }

            pub fn read_json(json: &str) -> Result<Tables, LoadError> {
                sections::refuse_unknown_keys(json, &["format", $(stringify!($key)),*])?;
                let Document { $($key,)* .. } = crate::tables::error::parse_json(json)?;
                let mut tables = Tables::default();
                $(if let Some(value) = $key {
                    set!(value => tables.$($path).+ $(, $field)?);
                })*
                Ok(tables)
            }
        }
    };
}

pub(super) use {get, sections, set};
