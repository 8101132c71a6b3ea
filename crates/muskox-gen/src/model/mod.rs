//! The plain types that pass from one stage to the next.
//!
//! Every reader lowers to the one [`Grammar`]: `.mox`, lex, yacc, the derive and the builder.
//! Desugaring makes it a [`syntax::Syntax`] and a [`schema::Schema`].

mod grammar;
pub(crate) mod markers;
mod name;
mod policy;
mod rules;
pub mod schema;
pub mod syntax;
mod tokens;

pub use grammar::*;
pub use name::*;
pub use policy::*;
pub use rules::*;
pub use tokens::*;
