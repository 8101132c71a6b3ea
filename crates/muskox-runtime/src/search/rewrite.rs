//! Replaces the matches of a pattern, with brackets where they are needed.
//!
//! The grammar alone knows where that is, so the new text is parsed. A replacement is right if it is
//! one node and each of its captures still is. One that is not tries its next set of brackets, the
//! fewest first, and all do so together, so a file takes only a few parses.

use std::cmp::Reverse;

use super::holes::HoledText;
use super::pattern::{Found, Pattern};
use super::template::{Piece, Template};
use super::writer::{Placed, Replacement, write};
use crate::diagnostic::Diagnostic;
use crate::edits::removals;
use crate::source::{Span, Text};
use crate::tree::{Element, Node, Token, Tree};

/// Of so many places for brackets in one replacement every set is tried. Any more go together.
const MOST_CHOICES: usize = 4;
/// A template that uses a hole twice doubles the text at each level of nesting.
const MOST_GROWTH: usize = 1000;

/// A pattern, and a template for what is to replace its matches.
///
/// ```
/// use muskox::search::{Pattern, Rewrite};
///
/// let python = muskox::load("../../grammars/python.mox")?;
/// let rewrite = Rewrite::new(Pattern::new(&python, "twice($X)")?, "$X * 2")?;
/// let tree = python.parse("y = twice(x + 1)  # Doubled.\n");
/// let rewritten = rewrite.apply(&tree, |text| python.parse(text))?;
/// assert_eq!(rewritten.tree.text(), "y = (x + 1) * 2  # Doubled.\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rewrite {
    pattern: Pattern,
    template: Template,
}

/// What a [`Rewrite`] gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rewritten<T> {
    /// The tree of the new text. It has no errors.
    pub tree: T,
    /// One for each match that was left as it is, since it would have lost a comment.
    pub warnings: Vec<Diagnostic>,
}

/// The search for the brackets of one replacement.
struct Trial<'t> {
    /// Each piece that could have brackets, with those. The whole is one past the last piece.
    choices: Vec<(usize, [&'t str; 2])>,
    /// Each set of choices that is yet to be tried, and whether the whole must then be one node.
    /// The current one is on top.
    untried: Vec<(u32, bool)>,
    /// The first set with which it parsed, in case none is right.
    fallback: Option<u32>,
}

impl Rewrite {
    /// In `template`, each `$X` and `$$$XS` stands for what it matched. An empty one removes the match.
    ///
    /// # Errors
    /// If it has a hole that the pattern lacks. The error's places are in `template`.
    pub fn new(pattern: Pattern, template: &str) -> Result<Rewrite, Box<Diagnostic>> {
        let text = HoledText::new(template, &pattern.language)?;
        let template = Template::new(text, &pattern.text, pattern.has_brackets())?;
        Ok(Rewrite { pattern, template })
    }

    /// The pattern.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Replaces every match. `parse` must parse a text as `tree` was parsed, and is called a few times.
    ///
    /// # Errors
    /// If the tree has errors or includes, or the new text would have errors. The error's places are
    /// in the tree's sources.
    pub fn apply<T: AsRef<Tree<'static>>>(
        &self,
        tree: &Tree<'_>,
        parse: impl FnMut(Text<'static>) -> T,
    ) -> Result<Rewritten<T>, Box<Diagnostic>> {
        self.apply_if(tree, |_| true, parse)
    }

    /// The same for only the matches that are `wanted`.
    pub fn apply_if<'t, T: AsRef<Tree<'static>>>(
        &self,
        tree: &'t Tree<'_>,
        wanted: impl FnMut(&Found<'_, 't>) -> bool,
        mut parse: impl FnMut(Text<'static>) -> T,
    ) -> Result<Rewritten<T>, Box<Diagnostic>> {
        refuse_unfit(tree)?;
        let mut warnings = Vec::new();
        let matches = self.pattern.find(tree.root()).filter(wanted);
        let (mut replacements, mut trials) = self.plan(tree, matches.collect(), &mut warnings);
        let limit =
            MOST_GROWTH.saturating_mul(tree.bytes().len() + MOST_GROWTH).min(u32::MAX as usize);
        loop {
            replacements.iter_mut().zip(&trials).for_each(|(it, trial)| trial.set_brackets(it));
            let too_large = || Diagnostic::error("bad-rewrite", "the new text would be too large");
            let (text, placed) = write(tree, &replacements, limit).ok_or_else(too_large)?;
            let parsed =
                parse(String::from_utf8(text).map_or_else(|it| it.into_bytes().into(), Text::from));
            let new = parsed.as_ref();
            if advance(new, &replacements, &placed, &mut trials) {
                continue;
            }
            let torn = placed.iter().find(|it| is_torn_run(new, &replacements[it.replacement], it));
            return match (new.errors().first(), torn) {
                (None, None) => Ok(Rewritten { tree: parsed, warnings }),
                (error, _) => Err(refusal(tree, new, error, torn, (&replacements, &placed)).into()),
            };
        }
    }

    fn plan<'t>(
        &self,
        tree: &'t Tree<'t>,
        matches: Vec<Found<'_, 't>>,
        warnings: &mut Vec<Diagnostic>,
    ) -> (Vec<Replacement<'t>>, Vec<Trial<'t>>) {
        let mut plans = Vec::new();
        if self.template.is_empty() {
            let removed = Vec::from_iter(matches.iter().map(|it| with_statement(it.element())));
            plans.extend(removals(tree, &removed).into_iter().map(|span| (span, Vec::new(), None)));
        }
        for found in
            matches.iter().filter(|_| !self.template.is_empty() && !self.template.changes_nothing())
        {
            match self.template.plan(found) {
                Ok((span, pieces)) => plans.push((span, pieces, Some(found.element()))),
                Err(comment) => warnings.push(
                    Diagnostic::warning("comment-in-match", "this match is not rewritten")
                        .at(found.element())
                        .with_label(comment, "the template has no place for this comment"),
                ),
            }
        }
        plans.sort_by_key(|(span, ..)| (span.start, Reverse(span.end)));
        let begin = |(span, pieces, element): (Span, Vec<Piece<'t>>, _)| {
            let trial = Trial::new(&pieces, element);
            (Replacement { span, pieces, brackets: Vec::new() }, trial)
        };
        plans.into_iter().map(begin).unzip()
    }
}

fn refuse_unfit(tree: &Tree<'_>) -> Result<(), Box<Diagnostic>> {
    let mut error = Diagnostic::error("bad-rewrite", "a text with errors is not rewritten");
    match tree.errors().first() {
        Some(first) => error.location = first.location,
        None if tree.tokens.is_spliced() => {
            error.message = "a text with includes is not rewritten".into()
        }
        None => return Ok(()),
    }
    Err(error.into())
}

/// The statement that is only this element and its end, or else the element.
fn with_statement(element: Element<'_>) -> Element<'_> {
    let parent = element.as_node().and_then(Node::parent).filter(|it| it.parent().is_some());
    let is_only = |parent: &Node<'_>| {
        parent.span().start == element.span().start
            && matches!(parent.bytes()[element.span().len()..].trim_ascii(), b"" | b";")
    };
    parent.filter(is_only).map_or(element, Element::Node)
}

impl<'t> Trial<'t> {
    fn new(pieces: &[Piece<'t>], matched: Option<Element<'t>>) -> Self {
        let brackets = |element: Element<'t>| {
            let language = element.tree().language();
            language.forms().brackets_for(language.tables(), element.as_node()?.kind())
        };
        let captures = pieces.iter().enumerate().filter_map(|(index, piece)| match piece {
            Piece::Capture(binding) => match binding.items[..] {
                [item] if item.span() == binding.span && item.code().nth(1).is_some() => {
                    Some((index, brackets(item)?))
                }
                _ => None,
            },
            _ => None,
        });
        let whole = matched.and_then(brackets).map(|pair| (pieces.len(), pair));
        let choices = Vec::from_iter(whole.into_iter().chain(captures));
        let mut sets = Vec::from_iter(0..1_u32 << choices.len().min(MOST_CHOICES));
        sets.sort_by_key(|set| set.count_ones());
        // A template such as `a; b` is no one node, and then its whole takes no brackets.
        let strict = sets.iter().filter(|_| whole.is_some()).map(|&set| (set, true));
        let loose =
            sets.iter().filter(|&set| whole.is_none() || set & 1 == 0).map(|&set| (set, false));
        Trial { untried: strict.chain(loose).rev().collect(), choices, fallback: None }
    }

    fn set_brackets(&self, replacement: &mut Replacement<'t>) {
        let set = self.untried.last().map(|&(set, _)| set).or(self.fallback).unwrap_or(0);
        replacement.brackets = vec![None; replacement.pieces.len() + 1];
        for (index, &(piece, pair)) in self.choices.iter().enumerate() {
            replacement.brackets[piece] =
                (set >> index.min(MOST_CHOICES - 1) & 1 == 1).then_some(pair);
        }
    }
}

/// Moves each replacement that is not right on to its next brackets. Says whether any moved.
fn advance(
    new: &Tree<'_>,
    replacements: &[Replacement<'_>],
    placed: &[Placed],
    trials: &mut [Trial<'_>],
) -> bool {
    let mut is_wrong = vec![false; trials.len()];
    let mut is_broken = vec![false; trials.len()];
    for &Placed { replacement, piece, span } in placed {
        let trial = &trials[replacement];
        let is_whole = piece == replacements[replacement].pieces.len();
        let is_strict = trial.untried.last().is_some_and(|&(_, is_strict)| is_strict);
        let is_choice = trial.choices.iter().any(|&(other, _)| other == piece);
        is_wrong[replacement] |= is_choice && (is_strict || !is_whole) && !stands_alone(new, span);
        is_broken[replacement] |= is_whole && has_error_near(new, span);
    }
    let mut has_moved = false;
    for (trial, (is_wrong, is_broken)) in trials.iter_mut().zip(is_wrong.into_iter().zip(is_broken))
    {
        if (is_wrong || is_broken)
            && !trial.choices.is_empty()
            && let Some((set, _)) = trial.untried.pop()
        {
            trial.fallback = trial.fallback.or((!is_broken).then_some(set));
            has_moved = true;
        }
    }
    has_moved
}

/// Whether an error is in a span, or on its last line.
fn has_error_near(tree: &Tree<'_>, span: Span) -> bool {
    let mut starts = tree.errors().iter().filter_map(|error| Some(error.location?.span.start));
    let next = starts.find(|&start| start >= span.start);
    next.is_some_and(|start| start <= span.end || !tree.bytes()[span.end..start].contains(&b'\n'))
}

/// The first and the last token of a span that are code, unless it cuts a token.
fn edges<'t>(tree: &'t Tree<'_>, span: Span) -> Option<[Token<'t>; 2]> {
    let first =
        std::iter::successors(tree.token_at(span.start), |it| it.next()).find(|it| it.is_code())?;
    let last = tree.token_at(span.end.checked_sub(1)?);
    let last = std::iter::successors(last, |it| it.previous()).find(|it| it.is_code())?;
    (span.start <= first.span().start && last.span().end <= span.end && first.span() <= last.span())
        .then_some([first, last])
}

/// Whether the text of a span is grouped apart from what is around it.
fn stands_alone(tree: &Tree<'_>, span: Span) -> bool {
    // Inside a string, there is no grouping to keep.
    let Some([first, last]) = edges(tree, span) else { return true };
    let span = first.span().cover(last.span());
    let node = tree.node_covering(span);
    if first == last || node.span() == span || node.parts().iter().any(|part| part.span() == span) {
        return true;
    }
    // Nor is there among loose tokens, as in a macro's arguments, if nothing beside it could bind.
    let before =
        std::iter::successors(first.previous(), |it| it.previous()).find(|it| it.is_code());
    let after = std::iter::successors(last.next(), |it| it.next()).find(|it| it.is_code());
    let has_comma =
        node.parts().iter().any(|it| span.contains(it.span().start) && it.text() == ",");
    !has_comma
        && before.is_some_and(|it| matches!(it.bytes(), b"(" | b"[" | b"{" | b","))
        && after.is_some_and(|it| matches!(it.bytes(), b")" | b"]" | b"}" | b","))
        && first.parent() == Some(node)
}

/// Whether a run has lost some of its items to a node that the template began, as statements do
/// after `if a:` on one line.
fn is_torn_run(tree: &Tree<'_>, replacement: &Replacement<'_>, placed: &Placed) -> bool {
    let is_run = matches!(replacement.pieces.get(placed.piece), Some(Piece::Capture(it)) if it.items.len() > 1);
    edges(tree, placed.span).filter(|_| is_run).is_some_and(|[first, last]| {
        let span = first.span().cover(last.span());
        let is_cut =
            |part: &Element<'_>| part.span().start < span.start && span.start < part.span().end;
        tree.node_covering(span).parts().iter().any(is_cut)
    })
}

/// The error for a new text that is wrong, at the match that is nearest to the fault.
fn refusal(
    old: &Tree<'_>,
    new: &Tree<'_>,
    error: Option<&Diagnostic>,
    torn: Option<&Placed>,
    (replacements, placed): (&[Replacement<'_>], &[Placed]),
) -> Diagnostic {
    let offset =
        error.and_then(|it| Some(it.location?.span.start)).or(torn.map(|it| it.span.start));
    let offset = offset.unwrap_or(0);
    let wholes = placed.iter().filter(|it| it.piece == replacements[it.replacement].pieces.len());
    let nearest = wholes.min_by_key(|it| offset.abs_diff(offset.clamp(it.span.start, it.span.end)));
    let mut refusal = match error {
        Some(error) => Diagnostic::error("bad-rewrite", "the rewritten text would have an error")
            .with_note(format!("the error: {}", error.message)),
        None => Diagnostic::error("bad-rewrite", "the items of a run would not stay together")
            .with_help("in the template, give the run a line or brackets of its own"),
    };
    if let Some(nearest) = nearest {
        let text = crate::diagnostic::quoted(&new.bytes()[nearest.span]);
        let at = old.tokens.locate(replacements[nearest.replacement].span);
        refusal = refusal.at(at).with_label(at, format!("this would become {text}"));
    }
    refusal
}
