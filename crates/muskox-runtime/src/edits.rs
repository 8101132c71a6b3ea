//! Changes to the text of a tree. Whatever no change touches keeps its bytes.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::source::{Location, Span};
use crate::tree::{Element, Node, Token, Tree};

/// Gathers changes to the source of one tree, and makes them all at once. So each is given by its
/// place in the tree as it is, in any order.
///
/// ```
/// # let json = muskox::load("grammars/json.mox")?;
/// let tree = json.parse("[1, 2,  3]");
/// let mut edits = muskox::Edits::new(&tree);
/// edits.replace(tree.node_at(1), "one").remove(tree.node_at(8));
/// assert_eq!(edits.apply()?, "[one, 2]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Edits<'t> {
    tree: &'t Tree<'t>,
    replacements: Vec<(Location, String)>,
    removed: Vec<Element<'t>>,
}

/// What is replaced. A span alone could not tell that a node is of another tree.
#[derive(Debug)]
pub enum Place<'t> {
    /// Offsets in the tree.
    Span(Span),
    /// A node or a token.
    Element(Element<'t>),
}

impl From<Span> for Place<'_> {
    fn from(span: Span) -> Self {
        Place::Span(span)
    }
}

impl From<Range<usize>> for Place<'_> {
    fn from(range: Range<usize>) -> Self {
        Place::Span(range.into())
    }
}

impl<'t, T: Into<Element<'t>>> From<T> for Place<'t> {
    fn from(element: T) -> Self {
        Place::Element(element.into())
    }
}

impl<'t> Edits<'t> {
    /// No changes yet.
    pub fn new(tree: &'t Tree<'_>) -> Self {
        Edits { tree, replacements: Vec::new(), removed: Vec::new() }
    }

    /// Puts `text` in the place of a node, a token, a [`Span`] or a range of offsets.
    ///
    /// # Panics
    /// If it is of another tree.
    pub fn replace(&mut self, old: impl Into<Place<'t>>, text: impl Into<String>) -> &mut Self {
        let span = match old.into() {
            Place::Span(span) => span,
            Place::Element(element) => self.own(element).span(),
        };
        self.replacements.push((self.tree.tokens.locate(span), text.into()));
        self
    }

    /// Puts `text` at an offset. Several at one offset come in the order in which they were given.
    pub fn insert(&mut self, offset: usize, text: impl Into<String>) -> &mut Self {
        self.replace(Span::at(offset), text)
    }

    /// Takes out a node or a token, with its brackets, and its lines if it has them to itself. An
    /// item of a list takes one separator with it.
    ///
    /// # Panics
    /// If it is of another tree.
    pub fn remove(&mut self, old: impl Into<Element<'t>>) -> &mut Self {
        self.removed.push(self.own(old.into()));
        self
    }

    fn own(&self, element: Element<'t>) -> Element<'t> {
        assert!(std::ptr::eq(element.tree(), self.tree), "this is a part of another tree");
        element
    }

    /// Makes the edits that a message suggests.
    pub fn fix(&mut self, diagnostic: &Diagnostic) -> &mut Self {
        let edits = diagnostic.edits.iter();
        self.replacements.extend(edits.map(|edit| (edit.location, edit.replacement.clone())));
        self
    }

    /// The text with all the changes made.
    ///
    /// # Errors
    /// If two changes overlap, if one lies outside the tree's own source, or if the result is not
    /// UTF-8. The places in the error are in the tree's sources.
    pub fn apply(&self) -> Result<String, Box<Diagnostic>> {
        let source = self.tree.source();
        let text = self.tree.sources()[source].text().map_or(&[][..], |text| text.as_bytes());
        let removals = removals(self.tree, &self.removed).into_iter();
        let removals = removals.map(|span| (self.tree.tokens.locate(span), ""));
        let replacements = self.replacements.iter().map(|(at, text)| (*at, text.as_str()));
        let mut changes = Vec::from_iter(replacements.chain(removals));
        changes.sort_by_key(|&(at, _)| at);
        changes.dedup_by(|a, b| a == b && !a.0.span.is_empty());
        let mut edited = Vec::with_capacity(text.len());
        let mut previous = Location::new(source, Span::at(0));
        for (at, replacement) in changes {
            if at.source != source || at.span.start > at.span.end || at.span.end > text.len() {
                let message = "this edit lies outside the text that is being edited";
                return Err(Diagnostic::error("bad-edit", message).at(at).into());
            }
            if at.span.start < previous.span.end {
                let error = Diagnostic::error("bad-edit", "two edits overlap").at(at);
                return Err(error.with_label(previous, "the other one").into());
            }
            edited.extend(&text[previous.span.end..at.span.start]);
            edited.extend(replacement.as_bytes());
            previous = at;
        }
        edited.extend(&text[previous.span.end..]);
        String::from_utf8(edited)
            .map_err(|_| Diagnostic::error("invalid-utf8", "the edited text is not UTF-8").into())
    }
}

/// All the text that goes when these elements do, in order.
pub(crate) fn removals(tree: &Tree<'_>, removed: &[Element<'_>]) -> Vec<Span> {
    let mut spans = BTreeSet::new();
    let mut parents = Vec::new();
    for &element in removed {
        let (span, parent) = match element {
            Element::Node(node) => (node.span_with_brackets(), node.with_brackets().parent()),
            Element::Token(token) => (token.span(), Token::parent(token)),
        };
        spans.insert(span);
        parents.extend(parent);
    }
    parents.sort_by_key(|parent| parent.id());
    parents.dedup();
    parents.into_iter().for_each(|parent| add_separators(parent, &mut spans));
    let mut joined: Vec<Span> = Vec::new();
    for span in spans.into_iter().filter(|span| !span.is_empty()) {
        let is_next_to = |last: &mut Span| {
            tree.bytes().get(last.end..span.start).is_none_or(|gap| gap.trim_ascii().is_empty())
        };
        let last = joined.pop_if(is_next_to);
        joined.push(last.map_or(span, |last| last.cover(span)));
    }
    joined.into_iter().map(|span| with_white_space(tree.bytes(), span)).collect()
}

/// Each removed item takes the separator after it or, if it has none, the last that is left before it.
fn add_separators(list: Node<'_>, removed: &mut BTreeSet<Span>) {
    let parts = list.parts();
    let is_separator = |index: usize| parts.get(index).is_some_and(|&it| list.is_separated_by(it));
    let is_item = |&index: &usize| removed.contains(&parts[index].span()) && !is_separator(index);
    for index in Vec::from_iter((0..parts.len()).filter(is_item)) {
        let kept_before = || (0..index).rfind(|&it| !removed.contains(&parts[it].span()));
        let separator = if is_separator(index + 1) { Some(index + 1) } else { kept_before() };
        removed.extend(separator.filter(|&it| is_separator(it)).map(|it| parts[it].span()));
    }
}

/// A span with the white space that would be left over without it.
fn with_white_space(text: &[u8], span: Span) -> Span {
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
    let start = span.start - text[..span.start].iter().rev().take_while(is_blank).count();
    let end = span.end + text[span.end..].iter().take_while(is_blank).count();
    let begins_line =
        start <= crate::source::mark_length(text) || matches!(text[start - 1], b'\r' | b'\n');
    let follows_space =
        start < span.start || text[..start].last().is_some_and(|it| b"([{<".contains(it));
    match &text[end..] {
        [b'\r', b'\n', ..] if begins_line => Span::new(start, end + 2),
        [b'\r' | b'\n', ..] if begins_line => Span::new(start, end + 1),
        [] | [b'\r' | b'\n', ..] => Span::new(start, end),
        _ if begins_line || follows_space && end > span.end => Span::new(span.start, end),
        [b')' | b']' | b'}' | b',' | b';', ..] => Span::new(start, span.end),
        _ => span,
    }
}
