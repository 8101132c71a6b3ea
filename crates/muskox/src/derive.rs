//! `#[derive(Lexer)]`, for a parser that is written by hand.
//!
//! ```
//! use muskox::derive::Lexer;
//!
//! #[derive(Lexer, Debug, PartialEq)]
//! #[lexer(skip r"\s+")]
//! enum Token<'s> {
//!     #[token("=")]
//!     Equals,
//!     #[regex("[a-z]+")]
//!     Name(&'s str),
//!     #[regex("[0-9]+", |lexer| lexer.slice().parse())]
//!     Number(u64),
//! }
//!
//! let tokens: Result<Vec<_>, _> = Token::lexer("x = 42").collect();
//! assert_eq!(tokens?, [Token::Name("x"), Token::Equals, Token::Number(42)]);
//! # Ok::<(), muskox::derive::LexError>(())
//! ```
//!
//! The enum gets the functions `lexer(text)` and `lexer_with_extras(text, extras)`, which return a
//! [`Lexer`](struct@Lexer), and `language()`. The longest match wins; then a mode's own rule, a
//! literal, and the earlier rule.
//!
//! | In `#[lexer(…)]` on the enum | |
//! |---|---|
//! | `skip "regex"`, `skip("regex", options)` | text that makes no token |
//! | `subpattern name = "regex"` | used in regexes as `{name}` or `(?&name)` |
//! | `mode Name`, `mode Name: Earlier + Default` | a mode, and the modes whose rules it inherits |
//! | `extras = Type` | the state that callbacks share |
//! | `error = Type` | the lexer's error, which is `From<`[`LexError`]`>` |
//! | `error(Type, callback)` | the same for a type that is `Default`, as logos has it. The callback makes each error |
//! | `lifetime = 'a`, `lifetime = none` | which of the enum's lifetimes is the text's, if not its only one |
//! | `utf8 = false` | the input is `[u8]` |
//! | `crate = path` | where this crate is, if not at `::muskox` |
//!
//! A variant has any number of `#[token("literal", options)]` and `#[regex("regex", options)]`.
//! With `eof` for its pattern, a rule matches once at the end of input.
//!
//! | Option | |
//! |---|---|
//! | a closure or a function, or `callback = …` | gives the variant its value, fails or skips |
//! | `ignore(case)` | case does not count |
//! | `priority = 3` | the higher wins a tie. A regex has 2, and a literal 2 for each character |
//! | `before = "…"` | what must follow, and is not consumed |
//! | `until = "…"`, and then `nested` | the token runs on to this closer |
//! | `mode = Name`, `mode(Name, Default)` | the modes that the rule is in, if not `Default` |
//! | `push = Name`, `pop`, `begin = Name` | changes the mode |
//! | `more` | makes no token: this text starts the next one |
//! | `error = "message"` | gives an error |

pub use muskox_derive::Lexer;
pub use muskox_runtime::api::derive::{
    Filter, FilterResult, Lex, LexError, Lexer, Skip, Spanned, TokenList, skip,
};

/// What the derive's code calls. That code is never checked in, so this may change freely.
#[doc(hidden)]
pub mod __private {
    pub use muskox_runtime::api::derive::{
        ByDisplay, ByInto, choose, make_error, with_slice, with_value,
    };

    pub use crate::__private::Embedded;
}
