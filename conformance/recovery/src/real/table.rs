//! The tables of real mistakes, and their targets.

use super::mistakes::Kind;

/// The least share of each kind of mistake that must give one message near it, and keep its tree.
/// These floors lie just under the aims of docs/accuracy.md, since a corpus changes with its package.
const FLOOR: f64 = 0.88;
const EDITS_FLOOR: f64 = 0.98;
/// More messages than this are a flood, and at most one case in so many may give one.
pub const MOST_MESSAGES: usize = 5;
const CASES_PER_FLOOD: usize = 200;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub cases: usize,
    pub near: usize,
    pub kept: usize,
    pub oracle_cases: usize,
    pub oracle_near: usize,
    pub floods: usize,
    pub most_messages: usize,
    pub edits: usize,
    pub good_edits: usize,
}

impl Tally {
    fn and(self, other: Tally) -> Tally {
        Tally {
            cases: self.cases + other.cases,
            near: self.near + other.near,
            kept: self.kept + other.kept,
            oracle_cases: self.oracle_cases + other.oracle_cases,
            oracle_near: self.oracle_near + other.oracle_near,
            floods: self.floods + other.floods,
            most_messages: self.most_messages.max(other.most_messages),
            edits: self.edits + other.edits,
            good_edits: self.good_edits + other.good_edits,
        }
    }

    fn meets_targets(self) -> bool {
        let reaches = |hits: usize, all: usize, share: f64| hits as f64 >= share * all as f64;
        reaches(self.near, self.cases, FLOOR)
            && reaches(self.kept, self.cases, FLOOR)
            && reaches(self.good_edits, self.edits, EDITS_FLOOR)
            && self.floods * CASES_PER_FLOOD <= self.cases
    }
}

/// Rounded down, so that 100 means all.
fn percent(hits: usize, all: usize) -> String {
    (100 * hits).checked_div(all).map_or(String::new(), |share| share.to_string())
}

/// Prints a row for each language, and then a summary of each kind. Says whether all meet their targets.
pub fn print(kinds: &[&Kind], rows: Vec<(&str, Vec<Tally>)>) -> bool {
    let names = Vec::from_iter(kinds.iter().map(|kind| kind.name));
    println!("\n| | {} |\n|---|{}", names.join(" | "), "--:|".repeat(names.len()));
    for (name, tallies) in &rows {
        let cell = |it: &Tally| match it.cases {
            0 => String::new(),
            all => format!("{} / {}", percent(it.near, all), percent(it.kept, all)),
        };
        println!("| {name} | {} |", Vec::from_iter(tallies.iter().map(cell)).join(" | "));
    }
    println!(
        "\n| Mistake | Cases | One message, near | The oracle's, near | Tree kept | Over five messages | Most messages | Edits that work |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut is_met = true;
    for (index, name) in names.iter().enumerate() {
        let all = rows.iter().map(|(_, tallies)| tallies[index]).fold(Tally::default(), Tally::and);
        println!(
            "| {name} | {} | {}% | {}% | {}% | {} | {} | {} of {} |",
            all.cases,
            percent(all.near, all.cases),
            percent(all.oracle_near, all.oracle_cases),
            percent(all.kept, all.cases),
            all.floods,
            all.most_messages,
            all.good_edits,
            all.edits,
        );
        is_met &= all.meets_targets();
    }
    is_met
}
