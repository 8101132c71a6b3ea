//! Tests of the public API.

mod builder;
mod derive;
mod earley;
mod engines;
mod hooks;
mod imports;
mod layout;
mod lexer;
mod limits;
mod load;
mod nested;
mod random;
mod recovery;
mod soft;
mod tables;
mod tree;
