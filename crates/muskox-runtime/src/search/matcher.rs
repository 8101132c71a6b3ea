//! Compares a shape with a part of a tree.
//!
//! A name that is used twice can fail long after a run has chosen its length, so each step is given
//! all that remains to be done, and a failure there comes back to it. That recurses over the
//! pattern, and never over the tree.
//!
//! A run never ends twice at one place, since what follows would fail there again. So any number of
//! runs take linear time. Only a repeated name can change what follows, and then they start afresh.

use std::collections::BTreeSet;
use std::iter::{once, successors};

use super::holes::{Hole, HoledText, Kinds};
use super::shape::{Shape, Word, is_closer};
use crate::source::Span;
use crate::tree::{Element, Node, NodeId};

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
    /// By hole, the last one that has its name.
    last_uses: Vec<usize>,
    /// By run, where it has ended: in which node, and with how many parts left.
    tried_ends: Vec<BTreeSet<(NodeId, usize)>>,
    /// With none left, nothing matches.
    pub steps_left: usize,
}

type Rest<'r, 'p, 't> = &'r mut dyn FnMut(&mut Matcher<'p, 't>) -> bool;

impl<'p, 't> Matcher<'p, 't> {
    pub fn new(pattern: &'p HoledText, step_limit: usize) -> Self {
        let holes = &pattern.holes;
        let last_use = |hole: usize| {
            let is_namesake = |it: &Hole| it.name.is_some() && it.name == holes[hole].name;
            holes.iter().rposition(is_namesake).unwrap_or(hole)
        };
        let last_uses = Vec::from_iter((0..holes.len()).map(last_use));
        Matcher {
            pattern,
            bindings: Vec::new(),
            has_brackets: false,
            last_uses,
            tried_ends: vec![BTreeSet::new(); holes.len()],
            steps_left: step_limit,
        }
    }

    /// Says whether any steps are left.
    fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left > 0
    }

    /// Whether this very element has the shape, and not only something inside it.
    pub fn matches(&mut self, shape: &Shape, element: Element<'t>) -> bool {
        self.bindings.clear();
        self.has_brackets = false;
        self.tried_ends.iter_mut().for_each(BTreeSet::clear);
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
                let parts = significant_parts(node);
                let is_match = self.spend(parts.len()) && self.sequence(shapes, node, &parts, rest);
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
            _ if !self.spend(1) => false,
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
        let Some(first) = parts.first().filter(|&&it| !node.is_separated_by(it)) else {
            return false;
        };
        // With no other run, what follows has a known length, but for a separator and a `;`.
        let is_last = !shapes.iter().any(|shape| matches!(shape, Shape::Run { .. }));
        let most_left = if is_last { shapes.len() + 2 } else { usize::MAX };
        let hole = &self.pattern.holes[*index];
        let earlier = self.first_binding(*index);
        let is_repeated = earlier.is_some() || self.last_uses[*index] != *index;
        let own = self.bindings.len();
        let span = first.span();
        self.bindings.push(Binding {
            written: hole.span,
            span,
            hole: Some(*index),
            items: Vec::new(),
        });
        for (position, &part) in parts.iter().enumerate() {
            let later = &parts[position + 1..];
            let is_new = is_repeated || self.tried_ends[*index].insert((node.id(), later.len()));
            if !is_new || !self.spend(1) {
                break;
            }
            if node.is_separated_by(part) {
                continue;
            }
            let Some(item) = self.fitting(*index, part) else { break };
            let count = self.bindings[own].items.len();
            if earlier.is_some_and(|earlier| !self.repeats(earlier, count, item)) {
                break;
            }
            self.bindings[own].span = span.cover(part.span());
            self.bindings[own]
                .items
                .extend((hole.name.is_some() || hole.kinds.is_some()).then_some(item));
            let is_whole = earlier.is_none_or(|it| self.bindings[it].items.len() == count + 1);
            if is_whole
                && later.len() <= most_left
                && let Some(later) = self.past(*after, later)
            {
                if earlier.is_none() {
                    self.forget_ends_under(*index);
                }
                if self.sequence(shapes, node, later, rest) {
                    return true;
                }
            }
        }
        self.bindings.pop();
        false
    }

    /// The place among the bindings of the first use of a hole's name, if that is an earlier hole.
    fn first_binding(&self, hole: usize) -> Option<usize> {
        let is_namesake = |other: usize| self.last_uses[other] == self.last_uses[hole];
        self.bindings.iter().position(|it| it.hole.is_some_and(is_namesake))
    }

    /// Whether `item` has the same tokens as the one at `position` in a binding.
    fn repeats(&mut self, binding: usize, position: usize, item: Element<'t>) -> bool {
        let Some(&earlier) = self.bindings[binding].items.get(position) else { return false };
        let mut compared = 0;
        let is_same = texts(earlier).inspect(|_| compared += 1).eq(texts(item));
        self.spend(compared) && is_same
    }

    /// A name stands for something new, so the runs up to its last use may now end where they failed.
    fn forget_ends_under(&mut self, hole: usize) {
        self.tried_ends[hole + 1..=self.last_uses[hole]].iter_mut().for_each(BTreeSet::clear);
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
        // The kind may be that of the brackets, which the layers leave out.
        let with_brackets = || once(element).chain(layers(element).filter_map(only_part));
        layers(element).find(fits).or_else(|| with_brackets().find(fits))
    }

    fn fill(
        &mut self,
        hole: usize,
        span: Span,
        items: Vec<Element<'t>>,
        rest: Rest<'_, 'p, 't>,
    ) -> bool {
        if let Some(earlier) = self.first_binding(hole) {
            let is_same = self.bindings[earlier].items.len() == items.len()
                && items.iter().enumerate().all(|(at, &item)| self.repeats(earlier, at, item));
            if !is_same {
                return false;
            }
        } else {
            self.forget_ends_under(hole);
        }
        let written = self.pattern.holes[hole].span;
        self.bind(Binding { written, span, hole: Some(hole), items }, rest)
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

fn texts(item: Element<'_>) -> impl Iterator<Item = &[u8]> {
    item.code().map(|token| token.bytes())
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

/// An element without its brackets, then the one part that it has, and so on.
fn layers(element: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    successors(Some(element.without_brackets()), |&it| Some(only_part(it)?.without_brackets()))
}

/// A `;` is no part.
fn only_part(element: Element<'_>) -> Option<Element<'_>> {
    match element.as_node()?.parts()[..] {
        [only] => Some(only),
        [first, last] if is_semicolon(last) && first.as_node().is_some() => Some(first),
        _ => None,
    }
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
