//! Runs each release's programs.

#![allow(deprecated, clippy::all, reason = "these files cannot follow new advice")]

#[path = "../0.1/programs/mod.rs"]
mod release_0_1;
#[path = "../0.2/programs/mod.rs"]
mod release_0_2;
