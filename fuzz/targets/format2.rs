//! Tables with the sections of format 2 are refused if damaged, or else they run and round-trip.

#![no_main]

use muskox::Language;
use muskox_fuzz::case::Case;
use muskox_fuzz::hooks::Meddler;
use muskox_fuzz::invented::{Feature, Invented};
use muskox_fuzz::{check, shown};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(mut case) = Case::new(data) else { return };
    let (subject, text) = match case.subject("format2") {
        Some(subject) => (subject, case.text.to_vec()),
        None => {
            let feature = [Feature::Splits, Feature::Contextual, Feature::Implied][case.line % 3];
            let invented = Invented::chosen(feature, &mut case.choices);
            (&invented.subject, invented.text(case.text).into_bytes())
        }
    };
    shown::on_failure(&[&String::from_utf8_lossy(&text)]);
    match subject.stored().load_damaged(&mut case.choices) {
        Err(error) => assert!(!error.to_string().is_empty()),
        Ok(language) => {
            let again = match case.choices.one_in(16) {
                true => Language::from_json(&language.to_json()),
                false => Language::from_bytes(&language.to_bytes()),
            };
            assert_eq!(again.unwrap().tables(), language.tables());
            check::language_runs(&language, &text, &Meddler::new(case.choices));
        }
    }
});
