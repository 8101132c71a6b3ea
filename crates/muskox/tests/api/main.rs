//! Tests of the public API.

mod builder;
mod comments;
mod contextual;
mod corrections;
mod derive;
mod earley;
mod edits;
mod engines;
mod folders;
mod hooks;
mod imports;
mod labels;
mod layout;
mod lexer;
mod limits;
mod load;
mod nested;
mod projects;
mod random;
mod recovery;
mod search;
mod server;
mod soft;
mod splits;
mod tables;
mod tree;
