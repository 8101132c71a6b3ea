//! The tools that Muskox is measured against, and the forms in which all tools report.
//!
//! Nothing here depends on Muskox, so a change to it never rebuilds a peer.

// Makes `with_c_literals!` and its kin, so it comes before the modules that use them.
include!(concat!(env!("OUT_DIR"), "/c_literals.rs"));
include!(concat!(env!("OUT_DIR"), "/pascal_literals.rs"));
include!(concat!(env!("OUT_DIR"), "/python_literals.rs"));
include!(concat!(env!("OUT_DIR"), "/sql_literals.rs"));

pub mod bison;
mod grmtools;
mod input;
pub mod json;
mod lalrpop;
pub mod lexers;
pub mod oberon;
pub mod tree;
pub mod whole_languages;

pub use input::Input;
