//! Replaces the matches of a pattern, with brackets where they are needed.
//!
//! The grammar alone knows where that is, so the new text is parsed. A replacement is right if it is
//! one node and each of its captures still is. One that is not tries its next set of brackets, the
//! fewest first, and all do so together, so a file takes only a few parses. One that
//! no brackets make right is given up, and the search begins again without it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::grouping::part_before;
use super::holes::HoledText;
use super::pattern::{Found, Pattern};
use super::template::Template;
use super::trial::Trial;
use super::writer::{Placed, Replacement, write};
use crate::diagnostic::Diagnostic;
use crate::edits::removals;
use crate::source::{Span, Text};
use crate::tree::{Element, Node, Tree};

/// A template that uses a hole twice doubles the text at each level of nesting.
const MOST_GROWTH: usize = 1000;
/// Each round parses the text again, and one error may hide the next.
const MOST_ROUNDS: usize = 32;

/// A pattern, and a template for what is to replace its matches.
///
/// ```
/// use muskox::search::{Pattern, Rewrite};
///
/// let script = muskox::load("grammars/script.mox")?;
/// let rewrite = Rewrite::new(Pattern::new(&script, "twice($X)")?, "$X * 2")?;
/// let tree = script.parse("y = twice(x + 1)  # Doubled.\n");
/// let rewritten = rewrite.apply(&tree, |text| script.parse(text))?;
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
    /// The tree of the new text. It has no errors, and has the old one's name and source id.
    pub tree: T,
    /// One for each match that was left as it is, since it would have lost a comment or changed the
    /// meaning of the code around it.
    pub warnings: Vec<Diagnostic>,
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

    /// Replaces every match. `parse` must parse a text as `tree` was parsed, and is called a few times.
    ///
    /// # Errors
    /// If the tree has errors or includes, the new text would have errors, or the search passes
    /// its limit. The error's places are in the tree's sources.
    pub fn apply<T: AsRef<Tree<'static>> + AsMut<Tree<'static>>>(
        &self,
        tree: &Tree<'_>,
        parse: impl FnMut(Text<'static>) -> T,
    ) -> Result<Rewritten<T>, Box<Diagnostic>> {
        self.apply_if(tree, |_| true, parse)
    }

    /// The same for only the matches that are `wanted`.
    pub fn apply_if<'t, T: AsRef<Tree<'static>> + AsMut<Tree<'static>>>(
        &self,
        tree: &'t Tree<'_>,
        wanted: impl FnMut(&Found<'_, 't>) -> bool,
        mut parse: impl FnMut(Text<'static>) -> T,
    ) -> Result<Rewritten<T>, Box<Diagnostic>> {
        refuse_unfit(tree)?;
        let mut matches = self.pattern.find_within_limit(tree.root())?;
        matches.retain(wanted);
        let mut given_up = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let (mut replacements, mut warnings) = self.plan(tree, &matches);
            let (mut parsed, misread) = settle(tree, &mut replacements, &mut parse)?;
            if misread.is_empty() {
                warnings.append(&mut given_up);
                warnings.sort_by_key(|warning| warning.location);
                parsed.as_mut().take_place_of(tree);
                return Ok(Rewritten { tree: parsed, warnings });
            }
            let blamed = misread.iter().flat_map(|&it| causes(&replacements[it], &matches));
            let blamed = BTreeSet::from_iter(blamed.map(Found::span));
            let is_misread = |found: &mut Found<'_, 't>| blamed.contains(&found.span());
            given_up.extend(matches.extract_if(.., is_misread).map(|found| {
                Diagnostic::warning("regrouped-match", "this match is not rewritten")
                    .at(found.element())
                    .with_note(match self.template.is_empty() {
                        true => {
                            "without it, the code around it would be wrong or mean something else"
                        }
                        false => {
                            "the new text would be grouped otherwise than meant, with any brackets"
                        }
                    })
            }));
        }
        let mut error = Diagnostic::error("bad-rewrite", "too many matches cannot be rewritten");
        error.location = given_up[0].location;
        let note =
            format!("after {MOST_ROUNDS} tries, each without some more, the text is still wrong");
        Err(error.with_note(note).with_help("write more of the code around the match").into())
    }

    fn plan<'t>(
        &self,
        tree: &'t Tree<'t>,
        matches: &[Found<'_, 't>],
    ) -> (Vec<Replacement<'t>>, Vec<Diagnostic>) {
        let (mut replacements, mut warnings) = (Vec::new(), Vec::new());
        let mut add = |span, pieces, matched| {
            replacements.push(Replacement { span, pieces, matched, brackets: Vec::new() });
        };
        if self.template.is_empty() {
            let removed = Vec::from_iter(matches.iter().map(|it| with_statement(it.element())));
            removals(tree, &removed).into_iter().for_each(|span| add(span, Vec::new(), None));
        } else if !self.template.changes_nothing() {
            for found in matches {
                match self.template.plan(found) {
                    Ok((span, pieces)) => add(span, pieces, Some(found.element())),
                    Err(comment) => warnings.push(
                        Diagnostic::warning("comment-in-match", "this match is not rewritten")
                            .at(found.element())
                            .with_label(comment, "the template has no place for this comment"),
                    ),
                }
            }
        }
        replacements.sort_by_key(|it| (it.span.start, Reverse(it.span.end)));
        (replacements, warnings)
    }
}

/// The matches to give up for a replacement, of which there is at least one.
fn causes<'m, 'p, 't>(
    replacement: &Replacement<'t>,
    matches: &'m [Found<'p, 't>],
) -> &'m [Found<'p, 't>] {
    let from = |offset| matches.partition_point(|it| it.span().start < offset);
    let (start, end) = (from(replacement.span.start), from(replacement.span.end));
    match replacement.matched {
        Some(element) => {
            let order = |span: Span| (span.start, Reverse(span.end));
            let index = matches.partition_point(|it| order(it.span()) < order(element.span()));
            &matches[index..=index]
        }
        // A separator can be apart from its item, with a comment between them.
        None if start == end => &matches[start.saturating_sub(1)..][..1],
        // Of several that are removed together, it may be enough to keep the first and those in it.
        None => &matches[start..from(matches[start].span().end).max(start + 1)],
    }
}

/// Tries brackets until all are right or none are left. Gives the last tree, and the index of each
/// replacement that is not read in it as meant.
fn settle<'t, T: AsRef<Tree<'static>>>(
    tree: &'t Tree<'t>,
    replacements: &mut [Replacement<'t>],
    parse: &mut impl FnMut(Text<'static>) -> T,
) -> Result<(T, Vec<usize>), Box<Diagnostic>> {
    let limit = MOST_GROWTH.saturating_mul(tree.bytes().len() + MOST_GROWTH).min(u32::MAX as usize);
    let mut trials = Vec::from_iter(replacements.iter().map(Trial::new));
    let mut has_restarted = false;
    loop {
        replacements.iter_mut().zip(&trials).for_each(|(it, trial)| trial.set_brackets(it));
        let too_large = || {
            Diagnostic::error("bad-rewrite", "the new text would be too large")
                .with_note(format!("a text may grow at most {MOST_GROWTH} times"))
        };
        let (text, placed) = write(tree, replacements, limit).ok_or_else(too_large)?;
        let parsed = parse(Text::checked(text));
        let new = parsed.as_ref();
        let (mut misread, mut broken) = (BTreeSet::new(), BTreeSet::new());
        for &piece in &placed {
            let index = piece.replacement;
            misread.extend(
                (!trials[index].accepts([tree, new], replacements, piece)).then_some(index),
            );
            let is_whole = piece.piece == replacements[index].pieces.len();
            broken.extend((is_whole && has_error_near(new, piece.span)).then_some(index));
        }
        let moved = misread.union(&broken).filter(|&&it| trials[it].advance(!broken.contains(&it)));
        if moved.count() > 0
            || !std::mem::replace(&mut has_restarted, true)
                && restart_outermost(replacements, &mut trials)
        {
            continue;
        }
        let are_removals = replacements.first().is_some_and(|it| it.matched.is_none());
        if are_removals {
            let needed = removals_to_blame(new, &placed, &misread);
            return Ok((parsed, needed));
        }
        return match new.errors().first() {
            Some(error) => Err(refusal(tree, new, error, replacements, &placed).into()),
            None => Ok((parsed, Vec::from_iter(misread))),
        };
    }
}

/// The removals that have broken the new text, or else those that have changed its grouping.
fn removals_to_blame(new: &Tree<'_>, placed: &[Placed], misread: &BTreeSet<usize>) -> Vec<usize> {
    if !new.errors().is_empty() {
        let offsets = new.errors().iter().map(|error| error.location.unwrap_or_default().span.end);
        let last_before = |offset| placed.partition_point(|it| it.span.start <= offset).max(1) - 1;
        return offsets.map(|offset| placed[last_before(offset)].replacement).collect();
    }
    // What took the place of one removal is the neighbour of the next, which may be right after all.
    let (mut blamed, mut previous) = (Vec::new(), None);
    for removal in placed.iter().filter(|it| misread.contains(&it.replacement)) {
        let neighbour = part_before(new, removal.span);
        if previous.is_none_or(|previous| neighbour.is_some_and(|it| it.span().start >= previous)) {
            blamed.push(removal.replacement);
        }
        previous = Some(removal.span.start);
    }
    blamed
}

/// A replacement may have taken brackets while one inside it was still wrong. Says whether any has.
fn restart_outermost<'t>(replacements: &[Replacement<'t>], trials: &mut [Trial<'t>]) -> bool {
    let (mut end, mut has_restarted) = (0, false);
    for (pair, trial) in replacements.windows(2).zip(trials) {
        let is_outermost = pair[0].span.start >= end && pair[0].span.contains(pair[1].span.start);
        if is_outermost && pair[0].brackets.iter().any(Option::is_some) {
            (*trial, has_restarted) = (Trial::new(&pair[0]), true);
        }
        end = end.max(pair[0].span.end);
    }
    has_restarted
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

/// Whether an error is in a span, or on its last line.
fn has_error_near(tree: &Tree<'_>, span: Span) -> bool {
    let mut starts = tree.errors().iter().filter_map(|error| Some(error.location?.span.start));
    let next = starts.find(|&start| start >= span.start);
    next.is_some_and(|start| start <= span.end || !tree.bytes()[span.end..start].contains(&b'\n'))
}

/// The error for a new text that does not parse, at the match that is nearest to the fault.
fn refusal(
    old: &Tree<'_>,
    new: &Tree<'_>,
    error: &Diagnostic,
    replacements: &[Replacement<'_>],
    placed: &[Placed],
) -> Diagnostic {
    let offset = error.location.map_or(0, |it| it.span.start);
    let wholes = placed.iter().filter(|it| it.piece == replacements[it.replacement].pieces.len());
    let nearest = wholes.min_by_key(|it| offset.abs_diff(offset.clamp(it.span.start, it.span.end)));
    let mut refusal = Diagnostic::error("bad-rewrite", "the rewritten text would have an error")
        .with_note(format!("the error: {}", error.message));
    if let Some(nearest) = nearest {
        let text = crate::diagnostic::quoted(&new.bytes()[nearest.span]);
        let at = old.tokens.locate(replacements[nearest.replacement].span);
        refusal = refusal.at(at).with_label(at, format!("this would become {text}"));
    }
    refusal
}
