//! A text of megabytes gives the plain engine's tree on every engine, with one thread or two.

#![no_main]

use muskox::Engine;
use muskox_fuzz::case::Case;
use muskox_fuzz::check;

/// A second thread starts at 1 MB, where the array of nodes also spans a huge page.
const LENGTH: usize = 1 << 20;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(mut case) = Case::new(data) else { return };
    let Some(language) = case.subject("large").map(|it| &it.language) else { return };
    // An early error would leave the parser nothing to do.
    let twice = case.text.repeat(2);
    if twice.is_empty()
        || !language.parser().stop_at_first_error().parse(&twice).errors().is_empty()
    {
        return;
    }
    let length = LENGTH + 16 * case.choices.below(LENGTH / 16);
    let text = case.text.repeat(length.div_ceil(case.text.len()));
    let parse = |engine, threads| {
        let language = language.with_engine(engine).unwrap();
        language.parser().stop_at_first_error().with_threads(threads).parse(&text)
    };
    let plain = parse(Engine::Plain, 1);
    for engine in Engine::available().filter(|&engine| engine != Engine::Plain) {
        check::trees_agree(&parse(engine, 1 + case.choices.below(2)), &plain);
    }
});
muskox_fuzz::mutate_by_nodes!();
