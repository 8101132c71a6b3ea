//! Goes on after a token that does not fit: finds a repair, reports the error, and applies it.
//!
//! A repair only inserts and skips tokens, so the tree fits the grammar whatever the input. It is
//! found by [`trials`], which touch no tree and call no rule's hook. All work is counted in steps,
//! never by a clock, so the same input gets the same repair on every run.
//!
//! | File | Does |
//! |---|---|
//! | [`driver`] | decides what to do about each error; its states are written down there |
//! | [`search`] | tries small edits, cheapest first |
//! | [`resync`] | where none will do, closes open rules and skips until the input parses on |
//! | [`complete`] | finds the shortest way to close a rule |
//! | [`yacc`] | recovers by `error` rules, for trees and for yacc's actions |
//! | [`fault`], [`expected`], [`message`] | gather the facts of an error, and word it |
//! | [`advice`] | words a repair as help and edits, if it invents nothing |
//! | [`vocabulary`], [`tables`] | know what sort of thing each token is |
//! | [`budget`] | keeps the work in proportion to the input |
//! | [`blame`] | where a lex or yacc file has code that is not run, blames that and not the text |
//! | [`correction`] | where the mistake lies far from the error, edits the text and parses again |

mod advice;
mod blame;
mod budget;
mod complete;
mod correction;
mod driver;
mod expected;
mod fault;
mod message;
mod resync;
mod search;
mod tables;
mod trials;
mod vocabulary;
pub(crate) mod yacc;

pub(crate) use blame::blame_actions;
pub(crate) use correction::{Attempt, parse_correcting};
pub(crate) use expected::Expected;
pub(crate) use message::{chained, unexpected};
