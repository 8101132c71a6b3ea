//! Tests of the `muskox` command, each of which runs the built program.

mod c_actions;
mod compat;
mod contract;
mod data;
mod dialects;
mod docs;
mod editor;
mod export;
mod find;
mod fmt;
mod folders;
mod generate;
mod lex_and_yacc;
mod lsp;
mod lsp_clients;
mod lsp_mox;
mod parse;
mod report;
mod restrictions;
mod saved;
mod shipped;
mod support;
mod test;
mod watch;
