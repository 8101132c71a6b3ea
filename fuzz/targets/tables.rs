//! Damaged tables are refused, or else they lex and parse as any others do.

#![no_main]

use muskox::Language;
use muskox_fuzz::case::{Case, Choices};
use muskox_fuzz::check;
use muskox_fuzz::hooks::Meddler;
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(mut case) = Case::new(data) else { return };
    let (choices, language) = (&mut case.choices.clone(), case.language());
    let loaded = match language.map(|it| (it, it.to_bytes())) {
        None => Language::from_bytes(case.text),
        // Large tables are slow to load, and hold nothing that small ones lack.
        Some((_, bytes)) if bytes.len() > 4000 => return,
        Some((language, _)) if choices.below(8) == 7 => {
            Language::from_json(&reshape(language, choices))
        }
        Some((_, bytes)) => Language::from_bytes(&overwrite(bytes, choices)),
    };
    if let Ok(language) = loaded {
        case.choices.byte();
        check::language_runs(&language, case.text, &Meddler::new(case.choices));
    }
});

/// Most fields are one byte, so this changes ids, tags and flags.
fn overwrite(mut bytes: Vec<u8>, choices: &mut Choices<'_>) -> Vec<u8> {
    for _ in 0..=choices.below(6) {
        let at = choices.below(bytes.len());
        bytes[at] = match choices.byte() {
            value @ ..128 => value % 32,
            step => bytes[at].wrapping_add(step % 8).wrapping_sub(4),
        };
    }
    bytes
}

/// Changes what a byte cannot: the lengths of lists, the forms of values, and large numbers.
fn reshape(language: &Language, choices: &mut Choices<'_>) -> String {
    let mut document: Value = serde_json::from_str(&language.to_json()).unwrap();
    // Every key of format 1 is also a section of format 2.
    if choices.below(2) == 1 {
        document["format"] = 2.into();
    }
    for _ in 0..=choices.below(3) {
        change(&mut document, choices);
    }
    document.to_string()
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
            let tags = ["", "é\n", "error", "accept", "hidden", "nothing", "pop", "more", "whole"];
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
