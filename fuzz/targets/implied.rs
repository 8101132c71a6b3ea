//! An implied token is supplied just where the next token needs it.

#![no_main]

use muskox_fuzz::invented::Feature;
use muskox_fuzz::parse::choices_are_right;

libfuzzer_sys::fuzz_target!(|data: &[u8]| choices_are_right("implied", Feature::Implied, data));
muskox_fuzz::mutate_by_nodes!();
