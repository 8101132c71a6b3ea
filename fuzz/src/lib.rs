//! What the targets share. A check panics when it fails, which is how libFuzzer hears of it.

#![forbid(unsafe_code)]

pub mod case;
pub mod check;
pub mod compile;
pub mod damage;
mod earley;
pub mod fit;
pub mod holed;
pub mod hooks;
pub mod invented;
pub mod languages;
pub mod mutate;
pub mod parse;
mod reference;
pub mod shown;
