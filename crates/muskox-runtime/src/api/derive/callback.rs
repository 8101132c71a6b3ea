//! What a callback may return, and what that makes of its token.
//!
//! A variant with a field and one without have a trait each. With one trait for both,
//! `|lexer| lexer.slice().parse()` would not know what to parse.

use std::fmt::Display;

use super::{Item, Lex, LexError, Lexer, Source};
use crate::diagnostic::{Diagnostic, quoted};
use crate::source::Span;

/// Returned by a callback to skip its token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skip;

/// Returned by a callback that skips some of its tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter<V> {
    /// Gives the token.
    Emit(V),
    /// Skips it.
    Skip,
}

/// Returned by a callback that can skip its token, and can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilterResult<V, E> {
    /// Gives the token.
    Emit(V),
    /// Skips it.
    Skip,
    /// Gives this error in its place.
    Error(E),
}

/// The callback that skips every token.
#[inline]
pub fn skip<'s, T: Lex<'s>>(_: &mut Lexer<'s, T>) -> Skip {
    Skip
}

/// Runs the callback of a variant that has a field.
#[inline]
pub fn with_value<'s, T: Lex<'s>, V, M, R: Value<'s, T, V, M>>(
    lexer: &mut Lexer<'s, T>,
    variant: impl FnOnce(V) -> T,
    callback: impl FnOnce(&mut Lexer<'s, T>) -> R,
) -> Option<Item<'s, T>> {
    Some(callback(lexer).value(lexer)?.map(variant))
}

/// Gives the token's text to a variant that has a field and no callback.
#[inline]
pub fn with_slice<'s, T: Lex<'s>, V: FromSlice<'s, T::Source>>(
    lexer: &mut Lexer<'s, T>,
    variant: impl FnOnce(V) -> T,
) -> Option<Item<'s, T>> {
    Some(Ok(variant(V::from_slice(lexer.slice()))))
}

/// Runs the callback of `error(…)`.
#[inline]
pub fn make_error<'s, T: Lex<'s>, E: Into<T::Error>>(
    lexer: &mut Lexer<'s, T>,
    callback: impl FnOnce(&mut Lexer<'s, T>) -> E,
) -> T::Error {
    callback(lexer).into()
}

/// A field that needs no callback.
#[diagnostic::on_unimplemented(
    message = "a variant that holds `{Self}` needs a callback to make it",
    note = "give one after the pattern, such as `|lexer| lexer.slice().parse()`"
)]
pub trait FromSlice<'s, S: ?Sized> {
    fn from_slice(slice: &'s S) -> Self;
}

#[diagnostic::do_not_recommend]
impl<'s, S: ?Sized + 's, V: From<&'s S>> FromSlice<'s, S> for V {
    #[inline]
    fn from_slice(slice: &'s S) -> V {
        slice.into()
    }
}

/// Runs the callback of a variant that has no field, or of a `skip`, which has no `variant`.
#[inline]
pub fn choose<'s, T: Lex<'s>, M, R: Choice<'s, T, M>>(
    lexer: &mut Lexer<'s, T>,
    variant: Option<T>,
    callback: impl FnOnce(&mut Lexer<'s, T>) -> R,
) -> Option<Item<'s, T>> {
    callback(lexer).choice(variant, lexer)
}

/// Turns a callback's error `E` into the lexer's.
///
/// `M` keeps apart impls that Rust would take to overlap, and is always inferred.
#[diagnostic::on_unimplemented(message = "a callback's `{E}` cannot become a `{Error}`")]
pub trait Conversion<E, Error, M> {
    /// With no result, the callback has given no reason.
    fn convert(error: E, span: Span) -> Option<Error>;
}

/// With no `error = …`, a callback's error becomes the message of a [`LexError`].
#[derive(Debug)]
pub struct ByDisplay;

impl<E: Display> Conversion<E, LexError, ByDisplay> for ByDisplay {
    #[cold]
    fn convert(error: E, span: Span) -> Option<LexError> {
        Some(Diagnostic::error("lexical", error.to_string()).at(span).into())
    }
}

impl Conversion<(), LexError, ()> for ByDisplay {
    #[inline]
    fn convert((): (), _: Span) -> Option<LexError> {
        None
    }
}

/// With `error = …`, it is converted as `?` would.
#[derive(Debug)]
pub struct ByInto;

impl<E: Into<Error>, Error> Conversion<E, Error, ()> for ByInto {
    #[inline]
    fn convert(error: E, _: Span) -> Option<Error> {
        Some(error.into())
    }
}

/// The error for a callback that fails and gives no reason.
#[cold]
fn refusal<'s, T: Lex<'s>>(lexer: &mut Lexer<'s, T>) -> T::Error {
    let message = format!("{} is not valid", quoted(lexer.slice().bytes()));
    T::error(Diagnostic::error("lexical", message).at(lexer.span).into(), lexer)
}

/// What the callback of a variant that holds a `V` may return.
#[diagnostic::on_unimplemented(
    message = "the callback of a variant that holds `{V}` cannot return `{Self}`",
    note = "return the field's type, or an `Option`, `Result`, `Filter` or `FilterResult` of it"
)]
pub trait Value<'s, T: Lex<'s>, V, M = ()> {
    fn value(self, lexer: &mut Lexer<'s, T>) -> Option<Result<V, T::Error>>;
}

impl<'s, T: Lex<'s>, V> Value<'s, T, V> for V {
    #[inline]
    fn value(self, _: &mut Lexer<'s, T>) -> Option<Result<V, T::Error>> {
        Some(Ok(self))
    }
}

impl<'s, T: Lex<'s>, V> Value<'s, T, V> for Option<V> {
    #[inline]
    fn value(self, lexer: &mut Lexer<'s, T>) -> Option<Result<V, T::Error>> {
        Some(self.ok_or_else(|| refusal(lexer)))
    }
}

impl<'s, T: Lex<'s, Conversion: Conversion<E, T::Error, M>>, V, E, M> Value<'s, T, V, M>
    for Result<V, E>
{
    #[inline]
    fn value(self, lexer: &mut Lexer<'s, T>) -> Option<Result<V, T::Error>> {
        Some(self.map_err(|error| {
            T::Conversion::convert(error, lexer.span).unwrap_or_else(|| refusal(lexer))
        }))
    }
}

impl<'s, T: Lex<'s>, V> Value<'s, T, V> for Filter<V> {
    #[inline]
    fn value(self, _: &mut Lexer<'s, T>) -> Option<Result<V, T::Error>> {
        match self {
            Filter::Emit(value) => Some(Ok(value)),
            Filter::Skip => None,
        }
    }
}

impl<'s, T: Lex<'s, Conversion: Conversion<E, T::Error, M>>, V, E, M> Value<'s, T, V, M>
    for FilterResult<V, E>
{
    #[inline]
    fn value(self, lexer: &mut Lexer<'s, T>) -> Option<Result<V, T::Error>> {
        match self {
            FilterResult::Emit(value) => Some(Ok(value)),
            FilterResult::Skip => None,
            FilterResult::Error(error) => Value::<T, V, M>::value(Err::<V, E>(error), lexer),
        }
    }
}

/// What any other callback may return.
#[diagnostic::on_unimplemented(
    message = "the callback of a variant with no field cannot return `{Self}`",
    note = "return `()`, `bool`, `Skip` or a `{T}`, or an `Option`, `Result`, `Filter` or \
            `FilterResult` of one"
)]
pub trait Choice<'s, T: Lex<'s>, M = ()> {
    fn choice(self, variant: Option<T>, lexer: &mut Lexer<'s, T>) -> Option<Item<'s, T>>;
}

impl<'s, T: Lex<'s>> Choice<'s, T> for () {
    #[inline]
    fn choice(self, variant: Option<T>, _: &mut Lexer<'s, T>) -> Option<Item<'s, T>> {
        variant.map(Ok)
    }
}

impl<'s, T: Lex<'s>> Choice<'s, T> for bool {
    #[inline]
    fn choice(self, variant: Option<T>, lexer: &mut Lexer<'s, T>) -> Option<Item<'s, T>> {
        self.then_some(()).choice(variant, lexer)
    }
}

impl<'s, T: Lex<'s>> Choice<'s, T> for Skip {
    #[inline]
    fn choice(self, _: Option<T>, _: &mut Lexer<'s, T>) -> Option<Item<'s, T>> {
        None
    }
}

impl<'s, T: Lex<'s>> Choice<'s, T> for T {
    #[inline]
    fn choice(self, _: Option<T>, _: &mut Lexer<'s, T>) -> Option<Item<'s, T>> {
        Some(Ok(self))
    }
}

/// A wrapper means what it does around a value, and then what is inside chooses.
macro_rules! choice_inside {
    ($($wrapper:ident<C $(, $error:ident)?>),*) => {$(
        impl<'s, T: Lex<'s>, M, N, C: Choice<'s, T, N> $(, $error)?> Choice<'s, T, (M, N)> for $wrapper<C $(, $error)?>
        where
            Self: Value<'s, T, C, M>,
        {
            #[inline]
            fn choice(self, variant: Option<T>, lexer: &mut Lexer<'s, T>) -> Option<Item<'s, T>> {
                match Value::<T, C, M>::value(self, lexer)? {
                    Ok(inside) => inside.choice(variant, lexer),
                    Err(error) => Some(Err(error)),
                }
            }
        }
    )*};
}

choice_inside!(Option<C>, Result<C, E>, Filter<C>, FilterResult<C, E>);
