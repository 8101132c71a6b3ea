//! The syntax tree: nodes in post-order, over the arrays of all the tokens.
//!
//! A node's record holds no list of children. Its last child node is the record before it, each
//! earlier one comes before that child's descendants, and its production says where tokens stand
//! between them. Nothing here recurses, so depth is no danger.

mod children;
mod classes;
mod comments;
mod derived;
mod field;
mod ids;
mod json;
mod labels;
mod node;
mod owners;
mod parts;
mod print;
mod project;
mod token;
mod walk;

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use children::{Child, children_backwards};
pub use children::{Children, Element};
use derived::Derived;
pub use ids::NodeId;
pub use node::Node;
pub use owners::{Comment, Placement};
pub use token::Token;
pub use walk::{Event, Walk};

use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::schema::Head;
use crate::source::{Lines, Location, SourceId, Sources, Span, Text};
use crate::tables::TokenKind;
use crate::tokens::Tokens;
use crate::tokens::flags::{self, Trivia};

/// A parsed text. It holds every byte of the input, and it fits the grammar even if the input does
/// not: what was lacking is a [missing](Token::is_missing) token, and what was in the way is
/// [skipped](Token::is_skipped).
///
/// It borrows the text only if it was given a borrowed one. It is `Send` and `Sync`.
///
/// ```
/// # let json = muskox::load("grammars/json.mox")?;
/// let tree = json.parse("[1, 2");
/// assert_eq!(tree.errors()[0].code, "unexpected-end");
/// assert!(tree.tokens().last().unwrap().is_missing());
/// assert_eq!(tree.text(), "[1, 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tree<'s> {
    language: Language,
    pub(crate) text: Text<'s>,
    pub(crate) tokens: Tokens,
    pub(crate) nodes: Vec<Record>,
    pub(crate) values: Values,
    pub(crate) sources: Sources<'s>,
    pub(crate) errors: Vec<Diagnostic>,
    pub(crate) warnings: Vec<Diagnostic>,
    derived: Derived,
}

/// What hooks gave tokens, by the token's span, which no insertion changes.
pub(crate) type Values = Vec<(Span, Arc<dyn Any + Send + Sync>)>;

/// A node, which may be hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub head: Head,
    /// The index after the last token that was taken before the node was complete.
    pub end_token: u32,
    /// Its first token. If it has none, this is not less than `end_token`.
    pub first_token: u32,
    /// Its own index if it has no descendants.
    pub first_descendant: u32,
}

const _: () = assert!(size_of::<Record>() == 16);

impl Record {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.first_token >= self.end_token
    }

    /// The token before the node is the last one before this index that is not trivia.
    #[inline]
    fn left_edge(self) -> u32 {
        self.first_token.min(self.end_token)
    }
}

impl<'s> Tree<'s> {
    pub(crate) fn new(language: Language) -> Self {
        Tree {
            language,
            text: Text::default(),
            tokens: Tokens::new(),
            nodes: Vec::new(),
            values: Vec::new(),
            sources: Sources::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
            derived: Derived::default(),
        }
    }

    /// The language of the text.
    #[inline]
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// The node of the start rule.
    #[inline]
    pub fn root(&self) -> Node<'_> {
        self.node(self.through_brackets(self.top()))
    }

    /// The errors, in the order of the text.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    /// Whether nothing is wrong but that the input ends too soon, so that a REPL should read on.
    pub fn is_unfinished(&self) -> bool {
        let is_at_end = |it: &Diagnostic| matches!(&*it.code, "unexpected-end" | "unclosed-token");
        !self.errors.is_empty() && self.errors.iter().all(is_at_end)
    }

    /// The warnings and other messages that hooks reported, in the order of the text.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The whole text, with each include in its place. Spans are offsets in this.
    pub fn text(&self) -> &str {
        self.text.slice(Span::new(0, self.text.len()))
    }

    /// The same as bytes, which are exact even where they are not UTF-8.
    pub fn bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    /// An index of the text's lines, to turn offsets into lines and columns and back.
    pub fn lines(&self) -> Lines<'_> {
        Lines::new(self.bytes())
    }

    /// The id of the input. It is the first, unless [`Sources::parse`] gave it another.
    pub fn source(&self) -> SourceId {
        self.sources.id_of(0)
    }

    /// The input and all that it included. Locations are places in these.
    pub fn sources(&self) -> &Sources<'s> {
        &self.sources
    }

    /// The source in which a span of the text starts, and its offsets there.
    #[doc(hidden)]
    pub fn locate(&self, span: Span) -> Location {
        self.tokens.locate(span)
    }

    /// Every token, trivia included. Their texts join up to [`text`](Self::text).
    pub fn tokens(&self) -> impl DoubleEndedIterator<Item = Token<'_>> + ExactSizeIterator {
        (0..self.tokens.len() as u32).map(|index| self.token(index))
    }

    /// The token that holds the byte at `offset`.
    pub fn token_at(&self, offset: usize) -> Option<Token<'_>> {
        let index = self.tokens.ends().partition_point(|&end| end as usize <= offset);
        (index < self.tokens.len()).then(|| self.token(index as u32))
    }

    /// The smallest node that holds the byte at `offset`, or else the root.
    pub fn node_at(&self, offset: usize) -> Node<'_> {
        self.token_at(offset).and_then(Token::parent).unwrap_or_else(|| self.root())
    }

    /// The same tree with no borrow. Only borrowed text is copied.
    pub fn into_owned(mut self) -> Tree<'static> {
        let first = self.sources.take_first_text();
        self.with_first_text(first.into_owned())
    }

    /// The same tree, with `first` in the place of an equal text of its first source.
    pub(crate) fn with_first_text<'t>(self, first: Text<'t>) -> Tree<'t> {
        let Tree { language, text, tokens, nodes, values, mut sources, errors, warnings, derived } =
            self;
        let text = if tokens.is_spliced() { text.into_owned() } else { first.clone() };
        sources.take_first_text();
        let mut sources: Sources<'t> = sources.into_owned();
        sources.replace_first_text(first);
        Tree { language, text, tokens, nodes, values, sources, errors, warnings, derived }
    }

    /// The index of the last node, which may be hidden.
    #[inline]
    fn top(&self) -> u32 {
        self.nodes.len() as u32 - 1
    }

    #[inline]
    fn record(&self, index: u32) -> Record {
        self.nodes[index as usize]
    }

    #[inline]
    fn is_trivia(&self, token: u32) -> bool {
        flags::is_trivia(self.tokens.kinds()[token as usize], self.language.trivia())
    }

    /// The last token before `index` that is not trivia. There is one.
    #[inline]
    fn token_before(&self, index: u32) -> u32 {
        token_before(self.tokens.kinds(), self.language.trivia(), index)
    }
}

#[inline]
fn token_before(kinds: &[TokenKind], trivia: &Trivia, index: u32) -> u32 {
    let is_trivia = |index: u32| flags::is_trivia(kinds[index as usize], trivia);
    // One space is common and cannot be predicted.
    let mut index = index - 1 - u32::from(is_trivia(index - 1));
    while is_trivia(index) {
        index -= 1;
    }
    index
}

/// Trees are equal if they divide the same text of the same source into the same tokens and nodes.
impl PartialEq<Tree<'_>> for Tree<'_> {
    fn eq(&self, other: &Tree<'_>) -> bool {
        let shape = |it: &Record| (it.head, it.left_edge(), it.end_token, it.first_descendant);
        self.source() == other.source()
            && self.bytes() == other.bytes()
            && self.tokens.kinds() == other.tokens.kinds()
            && self.tokens.ends() == other.tokens.ends()
            && self.nodes.iter().map(shape).eq(other.nodes.iter().map(shape))
    }
}

impl Eq for Tree<'_> {}

impl Hash for Tree<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.source(), self.bytes()).hash(state);
    }
}
