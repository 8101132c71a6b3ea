//! Makes a few changes to a language's stored tables, as bytes or as JSON.

use std::ops::Range;

use muskox::{Language, LoadError};
use serde_json::Value;

use crate::case::Choices;

/// A language's tables in both forms, by section. A small section is changed as often as a large.
pub struct Stored {
    bytes: Vec<u8>,
    /// Where each lies in `bytes`, with its id and its length.
    sections: Vec<Range<usize>>,
    /// Each key, its value, and the two as they are written.
    members: Vec<(String, Value, String)>,
}

impl Stored {
    pub fn new(language: &Language) -> Self {
        let (bytes, json) = (language.to_bytes(), language.to_json());
        assert_eq!(Language::from_bytes(&bytes).unwrap().tables(), language.tables());
        assert_eq!(Language::from_json(&json).unwrap().tables(), language.tables());
        let document: serde_json::Map<_, _> = serde_json::from_str(&json).unwrap();
        let members = document.into_iter().map(|(key, value)| {
            let written = member(&key, &value);
            (key, value, written)
        });
        Stored { sections: sections(&bytes), bytes, members: members.collect() }
    }

    /// Loads the tables with some damage.
    pub fn load_damaged(&self, choices: &mut Choices<'_>) -> Result<Language, LoadError> {
        // JSON takes far longer to read.
        match choices.one_in(16) {
            true => Language::from_json(&self.reshape(choices)),
            false => Language::from_bytes(&self.overwrite(choices)),
        }
    }

    /// Most fields are one byte, so this changes ids, tags and flags.
    fn overwrite(&self, choices: &mut Choices<'_>) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        for _ in 0..=choices.below(6) {
            let whole = 0..bytes.len();
            let part = self.sections.get(choices.below(self.sections.len() + 2)).unwrap_or(&whole);
            let at = part.start + choices.below(part.len());
            bytes[at] = match choices.byte() {
                value @ ..128 => value % 32,
                step => bytes[at].wrapping_add(step % 8).wrapping_sub(4),
            };
        }
        bytes
    }

    /// Changes what a byte cannot: the lengths of lists, the forms of values, and large numbers.
    fn reshape(&self, choices: &mut Choices<'_>) -> String {
        let mut changed: Vec<Option<Value>> = vec![None; self.members.len()];
        // Every key of format 1 is also a section of format 2.
        if choices.one_in(2) {
            let format = self.members.iter().position(|it| it.0 == "format").unwrap();
            changed[format] = Some(2.into());
        }
        for _ in 0..=choices.below(3) {
            let index = choices.below(changed.len());
            change(changed[index].get_or_insert_with(|| self.members[index].1.clone()), choices);
        }
        let dropped = choices.below(4 * changed.len());
        let kept = self.members.iter().zip(changed).enumerate().filter(|it| it.0 + 1 != dropped);
        let written = kept.map(|(_, ((key, _, written), changed))| {
            changed.map_or_else(|| written.clone(), |value| member(key, &value))
        });
        format!("{{{}}}", Vec::from_iter(written).join(","))
    }
}

fn member(key: &str, value: &Value) -> String {
    format!("{key:?}:{value}")
}

/// After the format's number, each section is an id, a length in LEB128 and that many bytes.
fn sections(bytes: &[u8]) -> Vec<Range<usize>> {
    let (mut sections, mut start) = (Vec::new(), 1);
    while bytes[start] != 0 {
        let digits = bytes[start + 1..].split_inclusive(|&byte| byte < 0x80).next().unwrap();
        let length = digits.iter().rfold(0, |high, &low| high << 7 | usize::from(low & 0x7F));
        let end = start + 1 + digits.len() + length;
        sections.push(start..end);
        start = end;
    }
    sections
}

fn change(value: &mut Value, choices: &mut Choices<'_>) {
    match value {
        Value::Object(fields) => {
            let index = choices.below(fields.len());
            change(fields.values_mut().nth(index).unwrap(), choices);
        }
        Value::Array(items) if !items.is_empty() => {
            let index = choices.below(items.len());
            match choices.below(12) {
                0 => _ = items.remove(index),
                1 => items.truncate(index),
                2 => items.push(items[index].clone()),
                3 => items[index] = items[choices.below(items.len())].clone(),
                _ => change(&mut items[index], choices),
            }
        }
        Value::Array(items) => items.push(choices.below(8).into()),
        Value::Bool(flag) => *flag ^= true,
        Value::String(text) => {
            let tags = [
                "touching",
                "same_line",
                "",
                "é\n",
                "error",
                "accept",
                "hidden",
                "nothing",
                "pop",
                "more",
                "whole",
            ];
            *text = choices.pick(&tags).to_owned();
        }
        Value::Null | Value::Number(_) => {
            *value = match choices.byte() {
                255 => Value::Null,
                large @ 224.. => (u32::MAX >> (large - 224)).into(),
                small => (small % 32).into(),
            };
        }
    }
}
