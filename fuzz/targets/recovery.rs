//! Any text gives a whole tree that fits the grammar, whatever the hooks do.

#![no_main]

use muskox_fuzz::case::Case;
use muskox_fuzz::hooks::Meddler;
use muskox_fuzz::{check, parse};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(mut case) = Case::new(data) else { return };
    let Some(language) = case.subject("recovery").map(|it| &it.language) else {
        return parse::recovery_is_sound(case);
    };
    let stops = case.choices.below(4) == 3;
    let parser = language.parser().with_hooks(Meddler::new(case.choices));
    let tree = if stops { parser.stop_at_first_error() } else { parser }.parse(case.text);
    check::tree_is_whole(&tree, case.text);
    check::tree_fits_grammar(&tree);
});
muskox_fuzz::mutate_by_nodes!();
