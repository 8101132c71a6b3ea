//! A contextual token is read just where the parser can take it.

#![no_main]

use muskox_fuzz::invented::Feature;
use muskox_fuzz::parse::choices_are_right;

libfuzzer_sys::fuzz_target!(|data: &[u8]| choices_are_right(
    "contextual",
    Feature::Contextual,
    data
));
muskox_fuzz::mutate_by_nodes!();
