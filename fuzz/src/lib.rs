//! What the targets share. A check panics when it fails, which is how libFuzzer hears of it.

#![forbid(unsafe_code)]

pub mod case;
pub mod check;
pub mod compile;
pub mod hooks;
