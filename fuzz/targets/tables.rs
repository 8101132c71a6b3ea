//! Damaged tables are refused, or else they lex and parse as any others do.

#![no_main]

use muskox::Language;
use muskox_fuzz::case::{Case, is_sampled};
use muskox_fuzz::check;
use muskox_fuzz::hooks::Meddler;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(mut case) = Case::new(data) else { return };
    let loaded = match case.subject("tables") {
        None => Language::from_bytes(case.text),
        Some(subject) => subject.stored().load_damaged(&mut case.choices.clone()),
    };
    if let Ok(language) = loaded {
        case.choices.byte();
        // To damaged tables most of a text is errors, and each error costs a search.
        match is_sampled(data, 32) {
            true => check::language_runs(&language, case.text, &Meddler::new(case.choices)),
            false => {
                let text = &case.text[..case.text.len().min(24)];
                check::language_runs(&language, text, &Meddler::brief(case.choices));
            }
        }
    }
});
