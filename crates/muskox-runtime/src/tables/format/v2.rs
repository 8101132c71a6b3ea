//! Format 2: sections, each of which holds one field of the model.
//!
//! A line gives a section's id in bytes, its key in JSON, and the field. `list[].field` is that
//! field of every item of a list, as in section 7.
//!
//! A new section takes the next id, and its field's default must mean what tables meant without
//! it. A released line never changes.

use super::sections::sections;

pub(super) const NUMBER: u32 = 2;

sections! {
    format NUMBER;
    1 tokens: tokens;
    2 hooks: hooks;
    3 lexer: lexer;
    4 layout: layout;
    5 parser: parser;
    6 variants: parser.variants;
    7 splits: parser.states[].splits;
    8 implied: parser.implied;
    9 errors: parser.productions[].error;
    10 contextual: lexer.contextual;
    11 contextual_starts: lexer.modes[].contextual_starts;
    12 also_soft: tokens[].also_soft;
}
