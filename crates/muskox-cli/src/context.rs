//! What every subcommand is given.

use encoding_rs::Encoding;

use crate::console::Console;

pub struct Context {
    pub console: Console,
    /// The value of `--encoding`.
    pub encoding: Option<&'static Encoding>,
}
