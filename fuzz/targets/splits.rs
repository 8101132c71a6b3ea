//! Every reading of a split is followed, and a race has the winner that the graph has.

#![no_main]

use muskox_fuzz::invented::Feature;
use muskox_fuzz::parse::choices_are_right;

libfuzzer_sys::fuzz_target!(|data: &[u8]| choices_are_right("splits", Feature::Splits, data));
muskox_fuzz::mutate_by_nodes!();
