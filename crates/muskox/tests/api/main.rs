//! Tests of the public API.

mod builder;
mod contextual;
mod corrections;
mod derive;
mod earley;
mod engines;
mod hooks;
mod imports;
mod labels;
mod layout;
mod lexer;
mod limits;
mod load;
mod nested;
mod random;
mod recovery;
mod soft;
mod splits;
mod tables;
mod tree;
