//! An answer: a JSON object, and any of its members that are too large to go as JSON.

use std::fmt::Display;

use muskox_workbench::rows::Row;
use serde::Serialize;
use serde_json::json;

use crate::parts;

/// The JSON, and then the name and the bytes of each attachment.
pub struct Reply(Vec<Vec<u8>>);

impl Reply {
    pub fn new(object: impl Serialize) -> Self {
        Reply(vec![serde_json::to_vec(&object).expect("a reply has only strings for keys")])
    }

    pub fn failure(why: impl Display) -> Self {
        Reply::new(json!({ "failure": why.to_string() }))
    }

    pub fn with_bytes(mut self, name: &str, bytes: Vec<u8>) -> Self {
        self.0.extend([name.into(), bytes]);
        self
    }

    pub fn with_rows(self, name: &str, rows: &[Row]) -> Self {
        let numbers = rows.as_flattened().iter().map(|number| number.to_le_bytes());
        self.with_bytes(name, Vec::from_iter(numbers).into_flattened())
    }

    pub fn into_bytes(self) -> Vec<u8> {
        parts::join(self.0)
    }
}
