//! The lexer: the DFA's matches, with their commands and hooks run, over a stack of sources.
//!
//! A token comes in one of two ways. The [`matcher`] serves those that are only a kind, which the
//! lanes find a block at a time. Any other takes the plain step of [`commands`], when it is pulled
//! and no sooner. The [`scanner`] stands in front of both.

mod alone;
mod assistant;
mod cache;
mod commands;
mod input;
mod log;
mod matched;
mod matcher;
pub(crate) mod messages;
mod modes;
mod scanner;
mod sources;
mod state;

pub(crate) use alone::lex_alone;
pub(crate) use assistant::Assistant;
pub(crate) use input::Input;
pub(crate) use log::Kept;
pub use matched::Match;
pub(crate) use matched::{NoHooks, TokenHooks};
pub(crate) use modes::{ModeSnapshot, Modes};
pub(crate) use scanner::Scanner;
pub use sources::Include;
pub(crate) use sources::SourceSnapshot;
pub(crate) use state::LexerState;
