//! Compares a shape with a part of a tree.
//!
//! A name that is used twice can fail long after a run has chosen its length, so each step is given
//! all that remains to be done, and a failure there comes back to it. That recurses over the
//! pattern, and never over the tree.

use super::holes::{HoledText, Kinds};
use super::shape::{Shape, Word, is_closer};
use crate::source::Span;
use crate::tree::{Element, Node};

/// What one token or hole of the pattern has matched.
#[derive(Clone, Debug)]
pub(super) struct Binding<'t> {
    /// Its place in the pattern.
    pub written: Span,
    /// Its place in the tree, with any brackets.
    pub span: Span,
    pub hole: Option<usize>,
    /// For a hole, the elements without their brackets and separators.
    pub items: Vec<Element<'t>>,
}

pub(super) struct Matcher<'p, 't> {
    pattern: &'p HoledText,
    pub bindings: Vec<Binding<'t>>,
    /// Whether brackets that the pattern lacks stand around several of its tokens and holes.
    pub has_brackets: bool,
}

type Rest<'r, 'p, 't> = &'r mut dyn FnMut(&mut Matcher<'p, 't>) -> bool;

impl<'p, 't> Matcher<'p, 't> {
    pub fn new(pattern: &'p HoledText) -> Self {
        Matcher { pattern, bindings: Vec::new(), has_brackets: false }
    }

    /// Whether this very element has the shape, and not only something inside it.
    pub fn matches(&mut self, shape: &Shape, element: Element<'t>) -> bool {
        self.bindings.clear();
        self.has_brackets = false;
        match (shape, element) {
            (Shape::Group(shapes), Element::Node(node)) => {
                self.sequence(shapes, node, &significant_parts(node), &mut |_| true)
            }
            (Shape::Group(_), Element::Token(_)) => false,
            _ => self.one(shape, element, &mut |_| true),
        }
    }

    fn one(&mut self, shape: &Shape, element: Element<'t>, rest: Rest<'_, 'p, 't>) -> bool {
        let span = element.span();
        match *shape {
            Shape::Token(word) => {
                let binding = Binding { written: word.span, span, hole: None, items: Vec::new() };
                layers(element).any(|it| self.is_word(word, it)) && self.bind(binding, rest)
            }
            Shape::Hole { index, takes_punctuation } => {
                let fitting = self.fitting(index, element);
                let fitting = fitting.filter(|&it| takes_punctuation || !is_punctuation(it));
                fitting.is_some_and(|item| self.fill(index, span, vec![item], rest))
            }
            Shape::Group(ref shapes) => layers(element).filter_map(Element::as_node).any(|node| {
                let had_brackets = self.has_brackets;
                self.has_brackets |= node.span().start != span.start;
                let is_match = self.sequence(shapes, node, &significant_parts(node), rest);
                self.has_brackets = if is_match { self.has_brackets } else { had_brackets };
                is_match
            }),
            Shape::Run { .. } => false,
        }
    }

    /// `parts` are the last of those of `node`.
    fn sequence(
        &mut self,
        shapes: &[Shape],
        node: Node<'t>,
        parts: &[Element<'t>],
        rest: Rest<'_, 'p, 't>,
    ) -> bool {
        match (shapes, parts) {
            ([], []) => rest(self),
            ([], [last]) if is_semicolon(*last) => rest(self),
            ([Shape::Token(word)], []) if self.text(*word) == b";" => {
                ends_unseen(node) && rest(self)
            }
            ([Shape::Run { .. }, ..], _) => self.run(shapes, node, parts, rest),
            ([shape, shapes @ ..], [part, parts @ ..]) => {
                self.one(shape, *part, &mut |this| this.sequence(shapes, node, parts, rest))
            }
            _ => false,
        }
    }

    /// The first of `shapes` is a run. It takes as little as it can.
    fn run(
        &mut self,
        shapes: &[Shape],
        node: Node<'t>,
        parts: &[Element<'t>],
        rest: Rest<'_, 'p, 't>,
    ) -> bool {
        let [Shape::Run { index, before, after }, shapes @ ..] = shapes else { return false };
        let place = parts.first().map_or(node.span().end, |part| part.span().start);
        let between = before.filter(|_| after.is_some());
        if let Some(parts) = self.past(between, parts) {
            let mut rest = |this: &mut Self| this.sequence(shapes, node, parts, rest);
            if self.fill(*index, Span::at(place), Vec::new(), &mut rest) {
                return true;
            }
        }
        let Some(parts) = self.past(*before, parts) else { return false };
        let is_separator = |part: &Element<'_>| node.is_separated_by(*part);
        // With no other run, what follows has a known length, but for a separator and a `;`.
        let is_last = !shapes.iter().any(|shape| matches!(shape, Shape::Run { .. }));
        let least = if is_last { parts.len().saturating_sub(shapes.len() + 2) } else { 0 };
        (least.max(1)..=parts.len()).any(|length| {
            let (taken, later) = parts.split_at(length);
            let (first, last) = (taken[0], taken[length - 1]);
            let Some(later) = self.past(*after, later) else { return false };
            if is_separator(&first) || is_separator(&last) || !self.may_begin(shapes, later) {
                return false;
            }
            // Gathering items that nobody asks for would cost time for every length.
            let hole = &self.pattern.holes[*index];
            let asked = if hole.name.is_some() || hole.kinds.is_some() { taken } else { &[] };
            let items = asked.iter().filter(|part| !is_separator(part));
            let items: Option<Vec<_>> = items.map(|&item| self.fitting(*index, item)).collect();
            let mut rest = |this: &mut Self| this.sequence(shapes, node, later, rest);
            items.is_some_and(|items| {
                self.fill(*index, first.span().cover(last.span()), items, &mut rest)
            })
        })
    }

    /// A quick test, so that a long run's items are not gathered for every length.
    fn may_begin(&self, shapes: &[Shape], parts: &[Element<'t>]) -> bool {
        match (shapes, parts) {
            ([Shape::Run { .. }, ..], _) | ([], _) | (_, []) => true,
            ([shape, ..], [part, ..]) => {
                Matcher::new(self.pattern).one(shape, *part, &mut |_| true)
            }
        }
    }

    /// The parts after a separator. A `;` need not be there, since a statement may hold its own.
    fn past<'e>(
        &self,
        separator: Option<Word>,
        parts: &'e [Element<'t>],
    ) -> Option<&'e [Element<'t>]> {
        match (separator, parts) {
            (None, _) => Some(parts),
            (Some(word), [first, later @ ..]) if self.is_word(word, *first) => Some(later),
            (Some(word), _) => (self.text(word) == b";").then_some(parts),
        }
    }

    fn text(&self, word: Word) -> &'p [u8] {
        &self.pattern.text.as_bytes()[word.span]
    }

    fn is_word(&self, word: Word, element: Element<'_>) -> bool {
        element.as_token().is_some_and(|token| match word.is_caseless {
            true => token.text().to_lowercase() == self.pattern.text[word.span].to_lowercase(),
            false => token.bytes() == self.text(word),
        })
    }

    /// The element, or what it only wraps, if that is of a kind that the hole takes.
    fn fitting(&self, hole: usize, element: Element<'t>) -> Option<Element<'t>> {
        let Some(Kinds { nodes, token }) = &self.pattern.holes[hole].kinds else {
            return Some(element.without_brackets());
        };
        let fits = |layer: &Element<'_>| match layer {
            Element::Node(node) => nodes.contains(&node.kind()),
            Element::Token(other) => Some(other.kind()) == *token,
        };
        layers(element).find(fits).or(Some(element).filter(fits))
    }

    fn fill(
        &mut self,
        hole: usize,
        span: Span,
        items: Vec<Element<'t>>,
        rest: Rest<'_, 'p, 't>,
    ) -> bool {
        let holes = &self.pattern.holes;
        let is_namesake =
            |other: usize| holes[other].name.is_some() && holes[other].name == holes[hole].name;
        let earlier = self.bindings.iter().find(|it| it.hole.is_some_and(is_namesake));
        earlier.is_none_or(|earlier| texts(&earlier.items).eq(texts(&items)))
            && self.bind(Binding { written: holes[hole].span, span, hole: Some(hole), items }, rest)
    }

    fn bind(&mut self, binding: Binding<'t>, rest: Rest<'_, 'p, 't>) -> bool {
        self.bindings.push(binding);
        let is_match = rest(self);
        if !is_match {
            self.bindings.pop();
        }
        is_match
    }
}

fn texts<'t>(items: &[Element<'t>]) -> impl Iterator<Item = &'t [u8]> {
    items.iter().flat_map(|item| item.code()).map(|token| token.bytes())
}

/// A node's parts without its trailing commas.
fn significant_parts(node: Node<'_>) -> Vec<Element<'_>> {
    let mut parts = node.parts();
    let bytes = |part: &Element<'_>| {
        part.as_token().map(|token| token.span()).map(|it| &node.tree().bytes()[it])
    };
    for index in (1..parts.len()).rev() {
        if parts.get(index).and_then(bytes).is_some_and(is_closer)
            && bytes(&parts[index - 1]) == Some(b",")
        {
            parts.remove(index - 1);
        }
    }
    parts
}

/// An element without its brackets, then the one part that it has, and so on. A `;` is no part.
fn layers(element: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    std::iter::successors(Some(element.without_brackets()), |layer| {
        match layer.as_node()?.parts()[..] {
            [only] => Some(only.without_brackets()),
            [first, last] if is_semicolon(last) && first.as_node().is_some() => {
                Some(first.without_brackets())
            }
            _ => None,
        }
    })
}

fn is_semicolon(element: Element<'_>) -> bool {
    element.as_token().is_some_and(|token| token.bytes() == b";")
}

/// Whether a node ends in a token that is implied or that the layout made.
fn ends_unseen(node: Node<'_>) -> bool {
    node.tokens()
        .next_back()
        .is_some_and(|last| last.span().is_empty() && last.parent() == Some(node))
}

fn is_punctuation(element: Element<'_>) -> bool {
    element.as_token().is_some_and(|token| {
        let literal = &token.tree().language().tables().tokens[token.kind().index()].literal;
        literal.as_ref().is_some_and(|text| !text.contains(char::is_alphanumeric))
    })
}
