//! Corrects the mistakes that lie beyond a repair of a few tokens.
//!
//! A lost closer, an open string or a badly indented line is noticed far from where it is, and
//! changes how all the text between is read. So at an error, a few rules look at the text and name
//! *suspects*: edits that would undo such a mistake. The text is parsed again with each, and the one
//! that gets furthest, if that is as far as the repair does, is the *correction*. In the end the
//! tree of the corrected text is laid over the text as it was.
//!
//! | File | Does |
//! |---|---|
//! | [`driver`] | tries the suspects, and keeps the work in proportion to the input |
//! | [`rewrite`] | edits the text, and takes a tree back to the text as it was |
//! | [`suspect`], [`line`], [`pairs`] | hold what the rules see and say |
//! | [`saving`] | suspects merge conflicts, line ends and the encoding |
//! | [`runaway`] | suspects a token that has lost its end, or that should be two |
//! | [`indentation`] | under a layout, suspects one line's indentation |
//! | [`lost_closer`], [`lost_opener`] | suspect a bracket, where indentation and brackets disagree |
//! | [`broken_line`], [`lost_footer`] | suspect a line that is half typed, or a block's last line |

mod broken_line;
mod driver;
mod indentation;
mod line;
mod lost_closer;
mod lost_footer;
mod lost_opener;
mod pairs;
mod rewrite;
mod runaway;
mod saving;
mod suspect;

pub(crate) use driver::{Attempt, parse_correcting};
