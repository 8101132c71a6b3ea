//! What the code that is generated from lex and yacc files with Rust actions runs on.

mod control;
mod interface;
mod parser;
mod scanner;

pub use control::{Control, Signal, abort, accept, accept_on, recover};
pub use interface::{Outcome, OwnTokens, REPORT, TokenSource, Values, pop, top};
pub use parser::parse;
pub use scanner::{Condition, Scanner};

pub use crate::lr::LONGEST_REDUCTION;
