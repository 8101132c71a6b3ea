//! Literals, and the case folding that they share with regexes: Unicode's simple folding, or
//! ASCII's where patterns are bytes.

use regex_syntax::hir::{Class, ClassBytes, ClassBytesRange, ClassUnicode, ClassUnicodeRange, Hir};

use super::written::Flags;

pub(super) fn translate(text: &[u8], flags: Flags, bytes: bool) -> Hir {
    if !flags.caseless {
        return Hir::literal(text);
    }
    let classes: Vec<_> = match str::from_utf8(text) {
        Ok(text) if !bytes => text.chars().map(|c| Class::Unicode(char_cases(c))).collect(),
        _ => text.iter().map(|&byte| Class::Bytes(byte_cases(byte))).collect(),
    };
    Hir::concat(classes.into_iter().map(Hir::class).collect())
}

/// One spelling for all the texts that differ from `text` only in case, or `None` if no other does.
pub(crate) fn fold_case(text: &[u8], bytes: bool) -> Option<Vec<u8>> {
    match str::from_utf8(text) {
        Ok(text) if !bytes => {
            let cases: Vec<_> = text.chars().map(char_cases).collect();
            let least: String = cases.iter().map(|cases| cases.ranges()[0].start()).collect();
            cases.iter().any(|cases| cases.literal().is_none()).then(|| least.into_bytes())
        }
        _ => text.iter().any(u8::is_ascii_alphabetic).then(|| text.to_ascii_uppercase()),
    }
}

fn char_cases(character: char) -> ClassUnicode {
    let mut class = ClassUnicode::new([ClassUnicodeRange::new(character, character)]);
    class.case_fold_simple();
    class
}

fn byte_cases(byte: u8) -> ClassBytes {
    let mut class = ClassBytes::new([ClassBytesRange::new(byte, byte)]);
    class.case_fold_simple();
    class
}
