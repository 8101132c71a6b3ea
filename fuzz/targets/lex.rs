//! Any lex file gives errors that render, or a language that runs.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| muskox_fuzz::compile::grammar_runs("a.l", data));
