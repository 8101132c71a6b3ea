//! One language's results, and the targets that they are held to.

use std::time::Duration;

/// The least share of broken copies that must be refused.
const BROKEN_TARGET: f64 = 0.98;
/// The least share of them that must give exactly one error.
const SINGLE_TARGET: f64 = 0.9;
/// The least share of good copies that must parse as the oracle does. They stand for unseen code.
const GOOD_TARGET: f64 = 0.998;

pub const HEADING: &str = "\
| Language | MB | Files parsed | Spans | Files that agree | Good copies that agree | Broken copies refused | With one error | Invalid files refused | Known ties | Compiles in |
|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|";

/// The trials of one kind, and a description of each that went wrong.
#[derive(Default)]
pub struct Tally {
    trials: usize,
    misses: Vec<String>,
}

impl Tally {
    pub fn record(&mut self, miss: Option<String>) {
        self.trials += 1;
        self.misses.extend(miss);
    }

    fn hits(&self) -> usize {
        self.trials - self.misses.len()
    }

    /// No trials show nothing, so they meet no target.
    fn reaches(&self, share: f64) -> bool {
        self.trials > 0 && self.hits() as f64 >= share * self.trials as f64
    }

    fn cell(&self) -> String {
        match self.trials {
            0 => String::new(),
            trials => format!("{} of {trials}", self.hits()),
        }
    }
}

#[derive(Default)]
pub struct Report {
    pub bytes: usize,
    pub spans: usize,
    pub parsed: Tally,
    pub same_spans: Tally,
    /// Copies with a token deleted that the oracle still takes.
    pub good_copies: Tally,
    /// Those in which it finds an unexpected token.
    pub broken_copies: Tally,
    /// Those of them that give exactly one error.
    pub single_errors: Tally,
    pub invalid: Tally,
    pub ties: Tally,
    /// Files in which each comment has exactly one owner.
    pub comments: Tally,
    pub compile_time: Duration,
}

impl Report {
    pub fn meets_targets(&self) -> bool {
        self.parsed.reaches(1.0)
            && self.same_spans.misses.is_empty()
            && self.good_copies.reaches(GOOD_TARGET)
            && self.broken_copies.reaches(BROKEN_TARGET)
            && self.single_errors.reaches(SINGLE_TARGET)
            && self.ties.misses.is_empty()
            && self.comments.reaches(1.0)
    }

    pub fn row(&self, name: &str) -> String {
        format!(
            "| {name} | {:.1} | {} | {} | {} | {} | {} | {} | {} | {} | {:.2} s |",
            self.bytes as f64 / 1e6,
            self.parsed.cell(),
            self.spans,
            self.same_spans.cell(),
            self.good_copies.cell(),
            self.broken_copies.cell(),
            self.single_errors.cell(),
            self.invalid.cell(),
            self.ties.cell(),
            self.compile_time.as_secs_f64(),
        )
    }

    /// Prints the first `count` misses of each kind.
    pub fn show(&self, count: usize) {
        let kinds = [
            ("not parsed", &self.parsed),
            ("spans differ", &self.same_spans),
            ("good copy", &self.good_copies),
            ("broken copy", &self.broken_copies),
            ("not one error", &self.single_errors),
            ("invalid file", &self.invalid),
            ("tie", &self.ties),
            ("comment", &self.comments),
        ];
        for (kind, tally) in kinds {
            tally.misses.iter().take(count).for_each(|miss| eprintln!("{kind}: {miss}"));
        }
    }
}
