//! Measures recovery from the mistakes that people really make, in each shipped language.
//!
//! A mistake counts if the language's own parser refuses the file, and so do we.

mod judge;
mod mistakes;
mod table;

use languages::Result;
use languages::oracle::{Oracle, Verdict};
use muskox::Tree;
use oberon_programs::Random;

pub use mistakes::KINDS;
use mistakes::Kind;
use table::{MOST_MESSAGES, Tally};

use crate::edits;
use crate::subject::{File, Subject};

/// A kind of mistake applies to a language if at least one try in so many breaks a file.
const RAREST: usize = 60;

/// Prints the tables, and says whether every target is met.
pub fn measure(subjects: &[Subject], kinds: &[&Kind], count: usize, show: usize) -> Result<bool> {
    let mut rows = Vec::new();
    for subject in subjects.iter().filter(|subject| subject.hooked.is_none()) {
        let mut oracle = subject.oracle.as_deref().map(Oracle::start).transpose()?;
        let tallies = kinds.iter().map(|kind| tally(subject, oracle.as_mut(), kind, count, show));
        rows.push((subject.name.as_str(), tallies.collect::<Result<_>>()?));
    }
    Ok(table::print(kinds, rows))
}

fn tally(
    subject: &Subject,
    mut oracle: Option<&mut Oracle>,
    kind: &Kind,
    count: usize,
    mut show: usize,
) -> Result<Tally> {
    let mut random = Random::new(1);
    let mut tally = Tally::default();
    let mut tries = 0;
    while tally.cases < count {
        tries += 1;
        if tries > RAREST * (tally.cases + 5) {
            return Ok(Tally::default());
        }
        let file = &subject.files[random.below(subject.files.len())];
        let good = subject.parse(&file.text);
        let Some(mistake) = (kind.make)(&good, &mut random) else { continue };
        let mut text = file.text.clone();
        text.replace_range(mistake.span.range(), &mistake.text);
        let tree = subject.parse(&text);
        if tree.errors().is_empty() {
            continue;
        }
        let line = judge::line_of(&text, mistake.span.start);
        if let Some(oracle) = &mut oracle {
            let Verdict::Refused(refusal) = oracle.ask(&file.path, &text, &[])? else { continue };
            tally.oracle_cases += 1;
            tally.oracle_near += usize::from(refusal.line.abs_diff(line) <= 1);
        }
        if tree.tokens().map(|token| token.text()).collect::<String>() != text {
            return Err(format!("{}:{line}: the tree has lost text", file.path.display()).into());
        }
        let is_near = judge::is_one_message_near(&tree, line);
        let is_kept = judge::keeps_statements(&good, &mistake, &tree);
        let is_removed = edits::removes_error(subject, &tree);
        tally.cases += 1;
        tally.near += usize::from(is_near);
        tally.kept += usize::from(is_kept);
        tally.floods += usize::from(tree.errors().len() > MOST_MESSAGES);
        tally.most_messages = tally.most_messages.max(tree.errors().len());
        tally.edits += usize::from(is_removed.is_some());
        tally.good_edits += usize::from(is_removed == Some(true));
        let misses = [
            (!is_near, "message"),
            (!is_kept, "tree"),
            (is_removed == Some(false), "edit"),
            (tree.errors().len() > MOST_MESSAGES, "count"),
        ];
        let misses = Vec::from_iter(misses.into_iter().filter(|it| it.0).map(|it| it.1));
        if !misses.is_empty() && show > 0 {
            show -= 1;
            eprintln!("== {}, wrong {}", kind.name, misses.join(" and "));
            describe(file, line, &file.text[mistake.span], &tree);
        }
    }
    Ok(tally)
}

/// Shows a mistake in its lines, and the first of its messages.
fn describe(file: &File, line: usize, removed: &str, tree: &Tree<'_>) {
    const AROUND: usize = 2;
    eprintln!(
        "{}:{line}: without {removed:.60}",
        file.path.display(),
        removed = format!("{removed:?}")
    );
    let lines = (1..).zip(tree.text().lines()).skip(line.saturating_sub(AROUND + 1));
    lines.take(2 * AROUND + 1).for_each(|(number, text)| eprintln!("{number:>6} | {text:.100}"));
    let line_of = |at: muskox::Location| judge::line_of(tree.text(), at.span.start);
    for error in tree.errors().iter().take(3) {
        let labels = Vec::from_iter(error.labels.iter().map(|label| line_of(label.location)));
        let (line, help) = (error.location.map_or(0, line_of), error.help.as_deref().unwrap_or(""));
        eprintln!(
            "  line {line} {labels:?} of {}: {} ({help})",
            tree.errors().len(),
            error.message
        );
    }
}
