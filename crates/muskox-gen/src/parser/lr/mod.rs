//! The LR automata and their lookaheads, before any conflict is resolved.

pub mod automaton;
pub mod bits;
pub mod budget;
pub mod canonical;
pub mod items;
pub mod lalr;
pub mod lr0;
