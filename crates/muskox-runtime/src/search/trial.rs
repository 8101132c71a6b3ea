//! The search for the brackets of one replacement, and the test of whether it is read as meant.

use std::iter::successors;

use super::grouping::{Code, code_after, code_before, cuts_token, is_in_token, joint};
use super::template::Piece;
use super::writer::{Placed, Replacement};
use crate::source::Span;
use crate::tree::{Element, Node, Token, Tree};

/// Of so many places for brackets in one replacement every set is tried. Any more go together.
const MOST_CHOICES: usize = 4;

/// What is asked of a replacement. Each is tried with every set of brackets before the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Demand {
    /// It is one node, and each capture is a node of the kind that it was.
    SameKinds,
    /// A capture may have another kind, as when an array becomes a pattern.
    OneNode,
    /// It may be several items, as `a; b` is.
    WholeItems,
}

pub(super) struct Trial<'t> {
    /// Each piece that could have brackets, with those. The whole is one past the last piece.
    choices: Vec<(usize, [&'t str; 2])>,
    /// The sets of choices that are yet to be tried. The current one is on top.
    untried: Vec<(u32, Demand)>,
    /// The first set with which the text parsed. If none is right, it keeps the rest of the text readable.
    parsing: Option<u32>,
}

impl<'t> Trial<'t> {
    pub fn new(replacement: &Replacement<'t>) -> Self {
        let brackets = |element: Element<'t>| {
            let language = element.tree().language();
            language.forms().brackets_for(language.tables(), element.as_node()?.kind())
        };
        let captures = |is_one_token: bool| {
            replacement.pieces.iter().enumerate().filter_map(move |(index, piece)| {
                let item =
                    bare_item(piece).filter(|it| it.code().nth(1).is_none() == is_one_token)?;
                Some((index, brackets(item)?))
            })
        };
        let whole =
            replacement.matched.and_then(brackets).map(|pair| (replacement.pieces.len(), pair));
        let mut choices = Vec::from_iter(whole.into_iter().chain(captures(false)));
        // One token needs brackets only to keep it from the next, as in `(1).a`.
        choices.extend(captures(true).take(MOST_CHOICES.saturating_sub(choices.len())));
        let mut sets = Vec::from_iter(0..1_u32 << choices.len().min(MOST_CHOICES));
        sets.sort_by_key(|set| set.count_ones());
        let is_worth_trying = |&(set, demand): &(u32, Demand)| match demand {
            Demand::SameKinds => !choices.is_empty(),
            Demand::OneNode => whole.is_some(),
            Demand::WholeItems => whole.is_none() || set & 1 == 0,
        };
        let demands = [Demand::SameKinds, Demand::OneNode, Demand::WholeItems].into_iter();
        let all = demands.flat_map(|demand| sets.iter().map(move |&set| (set, demand)));
        Trial { untried: all.filter(is_worth_trying).rev().collect(), choices, parsing: None }
    }

    pub fn set_brackets(&self, replacement: &mut Replacement<'t>) {
        let set = self.untried.last().map(|&(set, _)| set).or(self.parsing).unwrap_or(0);
        replacement.brackets = vec![None; replacement.pieces.len() + 1];
        for (index, &(piece, pair)) in self.choices.iter().enumerate() {
            replacement.brackets[piece] =
                (set >> index.min(MOST_CHOICES - 1) & 1 == 1).then_some(pair);
        }
    }

    /// Goes on to the next set of brackets, and says whether there was one.
    pub fn advance(&mut self, has_parsed: bool) -> bool {
        let tried = self.untried.pop().filter(|_| !self.choices.is_empty());
        self.parsing = self.parsing.or(tried.filter(|_| has_parsed).map(|(set, _)| set));
        tried.is_some()
    }

    /// Whether a piece of its replacement is read in the `new` tree as it was meant.
    pub fn accepts(
        &self,
        [old, new]: [&Tree<'_>; 2],
        all: &[Replacement<'_>],
        placed: Placed,
    ) -> bool {
        let (replacement, span) = (&all[placed.replacement], placed.span);
        let demand = self.untried.last().map_or(Demand::WholeItems, |&(_, demand)| demand);
        let is_choice = self.choices.iter().any(|&(piece, _)| piece == placed.piece);
        let code = Code::of(new, span);
        match replacement.pieces.get(placed.piece) {
            None if cuts_token(new, span) => false,
            None => match code {
                None => {
                    let before = neighbours(old, replacement.span, all);
                    joint(old, before) == joint(new, neighbours(new, span, &[]))
                }
                Some(code) if is_choice && demand != Demand::WholeItems => code.stands_alone(),
                Some(code) => code.is_whole_parts(),
            },
            Some(_) if span.is_empty() || is_in_token(new, span) => true,
            Some(_) if cuts_token(new, span) => false,
            Some(Piece::Capture(run)) if run.items.len() != 1 => {
                code.is_none_or(|it| it.is_whole_parts())
            }
            Some(piece) => {
                let [opener, closer] = replacement.brackets[placed.piece].unwrap_or_default();
                let inside = Span::new(span.start + opener.len(), span.end - closer.len());
                // A capture in which another match is replaced is another node, or even several.
                let kept = bare_item(piece)
                    .and_then(Element::as_node)
                    .filter(|it| it.bytes() == &new.bytes()[inside]);
                let is_same = |it: Node<'_>| {
                    it.tokens().nth(1).is_none()
                        || Code::of(new, inside).is_some_and(|code| code.is_of_kind(it.kind()))
                };
                code.is_none_or(|code| code.stands_alone())
                    && kept.filter(|_| is_choice && demand == Demand::SameKinds).is_none_or(is_same)
            }
        }
    }
}

/// The one item of a capture, if it has no brackets yet.
fn bare_item<'t>(piece: &Piece<'t>) -> Option<Element<'t>> {
    let Piece::Capture(binding) = piece else { return None };
    match binding.items[..] {
        [item] if item.span() == binding.span => Some(item),
        _ => None,
    }
}

/// The code on each side of a span, past any `;` and any of the text that is `replaced`.
fn neighbours<'t>(
    tree: &'t Tree<'_>,
    span: Span,
    replaced: &[Replacement<'_>],
) -> [Option<Token<'t>>; 2] {
    let stays = |token: &Token<'_>| {
        let start = token.span().start;
        let earlier = &replaced[..replaced.partition_point(|it| it.span.start <= start)];
        token.bytes() != b";" && earlier.last().is_none_or(|it| !it.span.contains(start))
    };
    let mut before =
        successors(code_before(tree, span.start), |it| code_before(tree, it.span().start));
    let mut after = successors(code_after(tree, span.end), |it| code_after(tree, it.span().end));
    [before.find(stays), after.find(stays)]
}
