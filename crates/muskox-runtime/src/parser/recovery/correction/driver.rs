//! Takes the errors in order, and at each tries the suspects against the repair.
//!
//! Every attempt parses from the start of the text and stops at the first error that has not been
//! dealt with. So clean input is parsed once. The attempts share an allowance that grows with the
//! place of the error, and the errors that it does not cover get only repairs.

use super::line::Line;
use super::rewrite::Rewrite;
use super::suspect::{Evidence, Scene, Suspect, TextEdit};
use super::{broken_line, indentation, lost_closer, lost_footer, lost_opener, runaway, saving};
use crate::diagnostic::{Diagnostic, Edit};
use crate::lexer::Kept;
use crate::source::Text;
use crate::tree::Tree;

/// How often attempts may parse the whole text, and the least and the most work that this comes
/// to, in bytes parsed. Each byte before an error allows some more.
const PARSES: usize = 300;
const GRANT: (usize, usize) = (4_000_000, 12_000_000);
const ALLOWED_PER_BYTE: usize = 8;
/// What an attempt costs however soon it stops, and what each step of its repairs does.
const ATTEMPT_COST: usize = 2_000;
const STEP_COST: usize = 8;
/// Copying a byte is so many times cheaper than parsing it.
const COPIES_PER_PARSE: usize = 4;
/// After this many errors in a row with no correction, the rest are taken to need none.
const FRUITLESS_ERRORS: usize = 12;
/// How many lines must parse after a correction for it to count as one.
const CONVINCING_LINES: usize = 2;
/// An error more than so many lines after another is taken for a mistake of its own.
const SEQUEL_LINES: usize = 5;

/// A parse that repairs the errors before some offset, and stops at the next.
pub(crate) struct Attempt<'s> {
    pub tree: Tree<'s>,
    pub stopped_at: Option<usize>,
    /// How many steps its repairs took.
    pub steps: usize,
}

/// How far an attempt gets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Offset(usize),
    /// The input ends too soon. The number is minus that of the tokens which it lacks.
    End(isize),
    All,
}

/// A suspect that has been taken.
struct Correction<'s> {
    old_text: Text<'s>,
    rewrite: Rewrite,
    errors: Vec<Diagnostic>,
}

struct Corrector<'p, 's> {
    parse: &'p mut dyn FnMut(Text<'s>, usize) -> Attempt<'s>,
    /// The errors before this offset are left to repairs.
    settled: usize,
    /// The offsets of the errors whose edits would not remove them.
    ill_advised: Vec<usize>,
    spent: usize,
    allowed: usize,
}

/// The tree of `text`. `parse` makes an attempt on a text, with the offset up to which it repairs.
pub(crate) fn parse_correcting<'s>(
    text: Text<'s>,
    parse: &mut dyn FnMut(Text<'s>, usize) -> Attempt<'s>,
) -> Tree<'s> {
    let first = parse(text, 0);
    if first.stopped_at.is_none() && first.tree.errors().is_empty() {
        return first.tree;
    }
    let mut corrections = Vec::new();
    let mut corrector =
        Corrector { parse, settled: 0, ill_advised: Vec::new(), spent: 0, allowed: 0 };
    let mut tree = corrector.run(first, &mut corrections);
    for Correction { old_text, rewrite, errors } in corrections.into_iter().rev() {
        tree = rewrite.restore(tree, old_text);
        tree.errors.extend(errors);
        tree.errors.sort_by_key(offset_of);
        let mut kept = Kept::default();
        tree.errors.drain(..).for_each(|error| kept.push(error));
        tree.errors = kept.take();
    }
    drop_echo_of_cut(&mut tree);
    tree
}

fn offset_of(error: &Diagnostic) -> usize {
    let location = error.location.filter(|_| error.code != "too-many-errors");
    location.map_or(usize::MAX, |location| location.span.start)
}

fn is_end(error: &Diagnostic) -> bool {
    error.code == "unexpected-end"
}

/// An input that is cut off inside a token has one fault, which that token's error names.
fn drop_echo_of_cut(tree: &mut Tree<'_>) {
    let [.., before, last] = &tree.errors[..] else { return };
    let end = tree.bytes().trim_ascii_end().len();
    if is_end(last)
        && !is_end(before)
        && before.edits.iter().any(|it| it.location.span.start >= end)
    {
        tree.errors.pop();
    }
}

/// The end of the line that is `count` lines after the one at `offset`. Blank ones do not count.
fn lines_on(text: &[u8], offset: usize, count: usize) -> usize {
    let line = Line::at(text, offset);
    line.following().take(count).last().unwrap_or(line).end
}

impl Attempt<'_> {
    fn errors_before(&self, offset: usize) -> usize {
        self.tree.errors().partition_point(|error| offset_of(error) < offset)
    }

    /// How far it gets with no more than so many errors.
    fn reach(&self, errors: usize) -> Reach {
        let next = self.tree.errors().get(errors);
        if next.is_some_and(is_end) {
            let last = self.tree.tokens().rev().filter(|token| !token.is_trivia());
            return Reach::End(-(last.take_while(|it| it.span().is_empty()).count() as isize));
        }
        next.map(offset_of)
            .into_iter()
            .chain(self.stopped_at)
            .min()
            .map_or(Reach::All, Reach::Offset)
    }
}

impl<'s> Corrector<'_, 's> {
    /// The tree of the text after all the corrections.
    fn run(&mut self, mut latest: Attempt<'s>, corrections: &mut Vec<Correction<'s>>) -> Tree<'s> {
        let grant = PARSES.saturating_mul(latest.tree.bytes().len()).clamp(GRANT.0, GRANT.1);
        let mut fruitless = 0;
        loop {
            let known = latest.errors_before(self.settled);
            let next = latest.tree.errors().get(known).filter(|it| offset_of(it) < usize::MAX);
            let Some((error, at)) = next.and_then(|error| Some((error, error.location?))) else {
                break;
            };
            let earned = ALLOWED_PER_BYTE.saturating_mul(at.span.start);
            self.allowed = self.allowed.max(grant.saturating_add(earned));
            if self.spent + STEP_COST * latest.steps > self.allowed || fruitless == FRUITLESS_ERRORS
            {
                break;
            }
            let text = latest.tree.text.clone();
            let after_error = Line::at(text.as_bytes(), at.span.start).end + 1;
            let repaired = self.attempt(text.clone(), after_error);
            let bar = match latest.reach(known) {
                Reach::End(lack) => Reach::End(lack + 1),
                _ => repaired.reach(known + 1),
            };
            let has_sequel =
                bar <= Reach::Offset(lines_on(text.as_bytes(), at.span.start, SEQUEL_LINES));
            let scene = Scene::new(&latest.tree, error, at.span, has_sequel);
            match self.best_suspect(scene, known, bar) {
                Some((errors, rewrite, corrected)) => {
                    self.settled = rewrite.new_end(self.settled);
                    self.ill_advised.iter_mut().for_each(|it| *it = rewrite.new_end(*it));
                    // Taking the tree back will cost about as much as a parse.
                    self.spent += text.len();
                    corrections.push(Correction { old_text: text, rewrite, errors });
                    latest = corrected;
                    fruitless = 0;
                }
                None => {
                    self.check_edits(&repaired, known);
                    self.settled = after_error;
                    latest = repaired;
                    fruitless += 1;
                }
            }
        }
        let mut tree = match latest.stopped_at {
            None => latest.tree,
            Some(_) => (self.parse)(latest.tree.text, usize::MAX).tree,
        };
        for error in tree.errors.iter_mut().filter(|it| self.ill_advised.contains(&offset_of(it))) {
            error.help = None;
            error.edits.clear();
        }
        tree
    }

    /// A repair is tried on tokens. This tries its edits on the text, which may be lexed otherwise.
    fn check_edits(&mut self, repaired: &Attempt<'s>, known: usize) {
        let error = repaired.tree.errors().get(known);
        let Some(error) = error.filter(|error| !error.edits.is_empty()) else { return };
        let edit =
            |it: &Edit| TextEdit { span: it.location.span, text: it.replacement.clone().into() };
        let edits = Vec::from_iter(error.edits.iter().map(edit));
        let (rewrite, text) = Rewrite::new(repaired.tree.bytes(), &edits);
        let last = edits.iter().fold(offset_of(error), |last, edit| last.max(edit.span.end));
        let attempt = self.attempt(text.into(), self.settled.min(edits[0].span.start));
        let next = attempt.tree.errors().get(known).filter(|next| is_end(next) == is_end(error));
        if next.is_some_and(|next| rewrite.old_start(offset_of(next)) <= last) {
            self.ill_advised.push(offset_of(error));
        }
    }

    fn attempt(&mut self, text: Text<'s>, repairs_before: usize) -> Attempt<'s> {
        let length = text.len();
        let attempt = (self.parse)(text, repairs_before);
        let parsed = attempt.stopped_at.unwrap_or(length);
        self.spent += ATTEMPT_COST + parsed + STEP_COST * attempt.steps + length / COPIES_PER_PARSE;
        attempt
    }

    /// The first of the suspects that get furthest. The repair gets as far as `bar`, and `known`
    /// errors come before this one.
    fn best_suspect(
        &mut self,
        scene: Scene<'_>,
        known: usize,
        bar: Reach,
    ) -> Option<(Vec<Diagnostic>, Rewrite, Attempt<'s>)> {
        let rules = [
            saving::suspects,
            runaway::suspects,
            indentation::suspects,
            lost_closer::suspects,
            lost_opener::suspects,
            broken_line::suspects,
            lost_footer::suspects,
        ];
        let mut best = None;
        let mut furthest = None;
        for suspect in rules.into_iter().flat_map(|rule| rule(scene)) {
            if suspect.evidence == Evidence::Weak && (bar == Reach::All || scene.is_at_end()) {
                continue;
            }
            let (rewrite, text) = Rewrite::new(scene.text, &suspect.edits);
            let attempt = self.attempt(text.into(), rewrite.new_end(self.settled));
            let reach = match attempt.reach(known) {
                Reach::Offset(offset) if offset < usize::MAX => {
                    Reach::Offset(rewrite.old_start(offset))
                }
                reach => reach,
            };
            let edited = edited_end(&suspect, &rewrite, &attempt.tree);
            if wins(suspect.evidence, scene, edited, reach, bar) && Some(reach) > furthest {
                furthest = Some(reach);
                best = Some((suspect.errors, rewrite, attempt));
            }
            if reach == Reach::All || self.spent > self.allowed {
                break;
            }
        }
        best
    }
}

/// Where a suspect's first edit ends in the old text, or else the string or comment that it opens.
/// Any text parses inside one of those, so only what follows it can convince.
fn edited_end(suspect: &Suspect, rewrite: &Rewrite, new: &Tree<'_>) -> usize {
    let Some(TextEdit { span, .. }) = suspect.edits.first() else { return 0 };
    let inserted = new.token_at(rewrite.new_end(span.end)).filter(|_| span.is_empty());
    inserted.map_or(span.end, |token| rewrite.old_start(token.span().end))
}

/// Whether a suspect that gets from `edited` as far as `reach` is better than the repair.
fn wins(evidence: Evidence, scene: Scene<'_>, edited: usize, reach: Reach, bar: Reach) -> bool {
    let from = if scene.is_at_end() { edited } else { edited.max(scene.span.start) };
    let passed = lines_on(scene.text, from, CONVINCING_LINES);
    let convinces = match reach {
        Reach::End(_) => passed < scene.text.trim_ascii_end().len() || !scene.is_at_end(),
        _ => reach > Reach::Offset(passed),
    };
    match evidence {
        // To skip the last lines is to trade their errors for one at the end.
        Evidence::Weak => convinces && reach > bar && !matches!(reach, Reach::End(_)),
        Evidence::Strong => convinces && reach >= bar,
        Evidence::Certain => true,
    }
}
