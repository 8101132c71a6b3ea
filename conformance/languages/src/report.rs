//! One language's results, and the targets that they are held to.

/// The least share of broken copies that must be refused.
const BROKEN_TARGET: f64 = 0.99;
/// The least share of good copies that must parse as the oracle does. They stand for unseen code.
const GOOD_TARGET: f64 = 0.998;

pub const HEADING: &str = "\
| Language | MB | Files parsed | Spans | Files that agree | Good copies that agree | Broken copies refused | Invalid files refused |
|---|--:|--:|--:|--:|--:|--:|--:|";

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
    pub invalid: Tally,
}

impl Report {
    pub fn meets_targets(&self) -> bool {
        self.parsed.reaches(1.0)
            && self.same_spans.reaches(1.0)
            && self.good_copies.reaches(GOOD_TARGET)
            && self.broken_copies.reaches(BROKEN_TARGET)
    }

    pub fn row(&self, name: &str) -> String {
        format!(
            "| {name} | {:.1} | {} | {} | {} | {} | {} | {} |",
            self.bytes as f64 / 1e6,
            self.parsed.cell(),
            self.spans,
            self.same_spans.cell(),
            self.good_copies.cell(),
            self.broken_copies.cell(),
            self.invalid.cell(),
        )
    }

    /// Prints the first `count` misses of each kind.
    pub fn show(&self, count: usize) {
        let kinds = [
            ("not parsed", &self.parsed),
            ("spans differ", &self.same_spans),
            ("good copy", &self.good_copies),
            ("broken copy", &self.broken_copies),
            ("invalid file", &self.invalid),
        ];
        for (kind, tally) in kinds {
            tally.misses.iter().take(count).for_each(|miss| eprintln!("{kind}: {miss}"));
        }
    }
}
