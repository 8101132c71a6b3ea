//! All that generated code uses besides the public API. It is not for people to call.
//!
//! Generated code is checked in, so every item here keeps its meaning in every later release. What
//! the macros expand to may change freely.

mod macros;

use std::ops::ControlFlow;
use std::sync::OnceLock;

pub use muskox_runtime::api::yacc as actions;
use muskox_runtime::editor::EditorTables;
use muskox_runtime::tables::{FieldId, Tables, is_known_format};

use crate::typed::{Child, mismatch};
pub use crate::{
    __choice as choice, __kinds as kinds, __node as node, __verbatim as verbatim, __walk as walk,
    __widen as widen,
};
use crate::{
    Event, Flow, Items, Kind, Language, Lexer, Node, StartId, Token, TokenKind, TypedLexer,
    TypedNode, TypedParser, TypedToken,
};

/// Stored tables in a `static`.
#[derive(Debug)]
pub struct Embedded {
    bytes: &'static [u8],
    editor: &'static str,
    language: OnceLock<Language>,
}

impl Embedded {
    /// Tables in a format that this release cannot read fail here, and so at compile time.
    pub const fn new(bytes: &'static [u8]) -> Self {
        assert!(
            is_known_format(bytes),
            "this code was generated in a table format that this version of the `muskox` crate \
             does not know: update the crate, or regenerate the code with the `muskox generate` of \
             the same version"
        );
        Embedded { bytes, editor: "", language: OnceLock::new() }
    }

    /// Adds what the grammar says for editors.
    pub const fn with_editor(mut self, words: &'static str) -> Self {
        self.editor = words;
        self
    }

    /// Loads the tables on first use.
    #[inline]
    pub fn language(&self) -> &Language {
        self.language.get().unwrap_or_else(|| self.load())
    }

    #[cold]
    fn load(&self) -> &Language {
        self.language.get_or_init(|| {
            let language = Tables::from_bytes(self.bytes).and_then(Language::new);
            let language = language.unwrap_or_else(|error| panic!("{error}"));
            language.with_editor(EditorTables::from_words(self.editor))
        })
    }
}

/// Gives the tokens of `lexer` the kinds `K`.
#[inline]
pub fn lexer<K, H>(lexer: Lexer<'_, H>) -> TypedLexer<'_, K, H> {
    TypedLexer::new(lexer)
}

/// A parser of the start rule with this number.
pub fn parser<R: TypedNode<'static>>(language: &Language, start: u32) -> TypedParser<'_, R> {
    TypedParser::new(language.parser().with_start(StartId(start)))
}

/// The child of a field that always has one.
#[inline]
pub fn one<'t, T: Child<'t>>(parent: Node<'t>, field: u32) -> T {
    optional(parent, field).unwrap_or_else(|| mismatch())
}

/// The child of a field that has at most one.
#[inline]
pub fn optional<'t, T: Child<'t>>(parent: Node<'t>, field: u32) -> Option<T> {
    T::of(parent, FieldId(field))
}

/// The children of any field.
#[inline]
pub fn many<T>(parent: Node<'_>, field: u32) -> Items<'_, T> {
    Items::new(parent.field(FieldId(field)))
}

/// A token's kind, in an enum that has it.
#[inline]
pub fn kind_of<K: Kind<Id = TokenKind>, All>(token: TypedToken<'_, All>) -> K {
    K::from_id((*token).kind()).unwrap_or_else(|| mismatch())
}

/// Only for the macros: the one kind of a node's handle.
pub trait Handle {
    const KIND: u16;
}

/// Only for the macros.
#[inline]
pub fn token<K: Kind<Id = TokenKind>>(token: Token<'_>) -> TypedToken<'_, K> {
    TypedToken::new(token)
}

/// Only for the macros: the walk of a visitor.
#[inline]
#[track_caller]
pub fn walk<'t>(
    language: &Language,
    root: Node<'t>,
    mut visit: impl FnMut(Event<'t>) -> Flow,
) -> ControlFlow<()> {
    assert!(language.is(root.tree().language()), "the visitor is of another grammar than the tree");
    let mut walk = root.walk().with_trivia();
    while let Some(event) = walk.next() {
        match visit(event) {
            Flow::Continue => {}
            Flow::SkipChildren => walk.skip_children(),
            Flow::Stop => return ControlFlow::Break(()),
        }
    }
    ControlFlow::Continue(())
}
