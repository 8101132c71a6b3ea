//! Gives the same texts to a grammar and to its oracle, and tallies where they agree.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use languages::Result;
use languages::oracle::{Oracle, Verdict};
use languages::table::{Language, files, read_text};
use muskox::{Node, Span, Tree};
use oberon_programs::Random;

use crate::report::Report;
use crate::spans::{first_difference, is_written};
use crate::ties::ties;

/// Only files under this size are copied, since both sides parse all of each copy.
const LARGEST_COPIED: usize = 50_000;

/// A file that both sides take.
struct Original {
    path: PathBuf,
    text: String,
    tokens: Vec<Span>,
}

struct Checker<'l> {
    language: &'l Language,
    parser: muskox::Language,
    oracle: Oracle,
    report: Report,
}

/// Reads one file in `every`, and makes so many `copies`, each with one token deleted.
pub fn check(language: &Language, every: NonZeroUsize, copies: usize) -> Result<Report> {
    let start = Instant::now();
    let parser = muskox::load(&language.grammar)?;
    let report = Report { compile_time: start.elapsed(), ..Report::default() };
    let mut checker =
        Checker { language, parser, oracle: Oracle::start(&language.oracle)?, report };
    let mut originals = Vec::new();
    for path in files(&language.corpus, &language.extensions)?.into_iter().step_by(every.get()) {
        originals.extend(checker.check_file(path)?);
    }
    originals.retain(|it| it.text.len() < LARGEST_COPIED && !it.tokens.is_empty());
    if !originals.is_empty() {
        let mut random = Random::new(1);
        for _ in 0..copies {
            let original = &originals[random.below(originals.len())];
            checker.check_copy(original, random.pick(&original.tokens))?;
        }
    }
    for path in files(&language.invalid, &language.extensions)? {
        checker.check_invalid(&path)?;
    }
    Ok(checker.report)
}

/// A message with its place, and the text around that place on its line.
fn describe(path: &Path, text: &str, offset: usize, message: &str) -> String {
    const CONTEXT: usize = 60;
    let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
    let line = before.matches('\n').count() + 1;
    let before = before.rsplit('\n').next().unwrap_or_default();
    let before = before.chars().skip(before.chars().count().saturating_sub(CONTEXT));
    let after = after.chars().take_while(|&it| it != '\n').take(CONTEXT);
    let excerpt = String::from_iter(before.chain(['‸']).chain(after));
    format!("{}:{line}: {message}\n    {:?}", path.display(), excerpt.trim())
}

fn first_error(path: &Path, tree: &Tree<'_>) -> Option<String> {
    let error = tree.errors().first()?;
    let offset = error.location.map_or(0, |location| location.span.start);
    Some(describe(path, tree.text(), offset, &error.message))
}

/// The first comment that no node owns, or that several do.
fn misowned_comment(path: &Path, tree: &Tree<'_>) -> Option<String> {
    let comments = tree.root().descendants().flat_map(Node::comments);
    let mut owned = Vec::from_iter(comments.map(|comment| comment.token().span()));
    owned.sort();
    let is_blank = |it: char| it.is_whitespace() || matches!(it, '\\' | '\u{FEFF}');
    let trivia = tree.tokens().filter(|it| it.is_trivia() && !it.text().chars().all(is_blank));
    let written = Vec::from_iter(trivia.map(|token| token.span()));
    let index = (0..owned.len().max(written.len())).find(|&it| owned.get(it) != written.get(it))?;
    let start = owned.get(index).into_iter().chain(written.get(index)).min()?.start;
    Some(describe(path, tree.text(), start, "this has not exactly one owner"))
}

impl Checker<'_> {
    fn difference(
        &self,
        path: &Path,
        tree: &Tree<'_>,
        spans: &[(String, usize, usize)],
    ) -> Option<String> {
        let difference = first_difference(self.language, tree, spans)?;
        Some(describe(path, tree.text(), difference.start, &difference.description))
    }

    fn check_file(&mut self, path: PathBuf) -> Result<Option<Original>> {
        let text = read_text(&path)?;
        let Verdict::Taken(spans) = self.oracle.ask(&path, &text, &self.language.nodes)? else {
            return Ok(None);
        };
        let tree = self.parser.parse(&text);
        self.report.bytes += text.len();
        self.report.parsed.record(first_error(&path, &tree));
        if !tree.errors().is_empty() {
            return Ok(None);
        }
        self.report.comments.record(misowned_comment(&path, &tree));
        self.report.spans += spans.len();
        if !self.language.nodes.is_empty() {
            self.report.same_spans.record(self.difference(&path, &tree, &spans));
        }
        for tie in ties(&self.parser, &text) {
            let is_expected = self.language.ties.contains(&tie.name);
            self.report
                .ties
                .record((!is_expected).then(|| describe(&path, &text, tie.start, &tie.name)));
        }
        let tokens = tree.tokens().filter(is_written).map(|token| token.span()).collect();
        drop(tree);
        Ok(Some(Original { path, text, tokens }))
    }

    fn check_copy(&mut self, original: &Original, deleted: Span) -> Result<()> {
        let path = &original.path;
        let mut text = original.text.clone();
        // A space keeps its neighbours apart.
        text.replace_range(deleted.range(), " ");
        let tree = self.parser.parse(&text);
        let deletion = |outcome: &str| {
            let token = &original.text[deleted.range()];
            describe(path, &text, deleted.start, &format!("without {token:?}, {outcome}"))
        };
        match self.oracle.ask(path, &text, &self.language.nodes)? {
            Verdict::Taken(spans) => {
                let miss =
                    first_error(path, &tree).or_else(|| self.difference(path, &tree, &spans));
                self.report.good_copies.record(miss.map(|miss| deletion(&miss)));
            }
            Verdict::Refused(refusal) if refusal.is_unexpected => {
                let (count, error) = (tree.errors().len(), refusal.message);
                let miss = (count != 1).then(|| deletion(&format!("we give {count} errors")));
                self.report.single_errors.record(miss);
                let is_taken = count == 0;
                let miss = is_taken.then(|| deletion(&format!("only the oracle says {error:?}")));
                self.report.broken_copies.record(miss);
            }
            Verdict::Refused(_) => {}
        }
        Ok(())
    }

    fn check_invalid(&mut self, path: &Path) -> Result<()> {
        let text = read_text(path)?;
        let is_taken = self.parser.parse(&text).errors().is_empty();
        self.report.invalid.record(is_taken.then(|| describe(path, &text, 0, "we find no error")));
        Ok(())
    }
}
