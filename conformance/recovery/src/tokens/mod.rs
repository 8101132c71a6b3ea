//! Measures recovery from mistakes of one token.

mod grmtools;
mod mutation;

use muskox::{Token, Tree};
use oberon_programs::Random;

use grmtools::Grmtools;
use mutation::{Mutation, Sample};

use crate::edits;
use crate::subject::Subject;

const MUTATIONS: usize = 1000;
/// How many tokens after the first mutation the second lies, at least.
const FAR: usize = 100;

/// The least share of mutations that must give exactly one error, and that with hooks.
const SINGLE_TARGET: f64 = 0.95;
const HOOKED_TARGET: f64 = 0.85;

struct Measurement<'s> {
    subject: &'s Subject,
    peer: Option<Grmtools>,
}

#[derive(Default)]
struct Tally {
    whole_trees: usize,
    single_errors: usize,
    errors: usize,
    skipped: usize,
    pairs: usize,
    seconds_found: usize,
    peer_errors: usize,
    peer_trees: usize,
    edits: usize,
    good_edits: usize,
}

const HEADING: &str = "\
| Language | Whole trees | One error | Errors | grmtools' errors | grmtools' trees | Tokens skipped | Second found | Edits that work |
|---|--:|--:|--:|--:|--:|--:|--:|--:|";

/// Prints the table, and says whether every target is met.
pub fn measure(subjects: &[Subject], show: usize) -> bool {
    println!("{HEADING}");
    let (mut is_met, mut offered, mut good) = (true, 0, 0);
    for subject in subjects {
        let measurement = Measurement { subject, peer: peer(subject) };
        let tally = measurement.run(show);
        is_met &= measurement.report(&tally);
        offered += tally.edits;
        good += tally.good_edits;
    }
    is_met && good as f64 >= edits::TARGET * offered as f64
}

fn peer(subject: &Subject) -> Option<Grmtools> {
    let grammar = match subject.name.as_str() {
        "JSON" => Some(include_str!("../../peers/json.y")),
        "Oberon00" => Some(include_str!("../../peers/oberon00.y")),
        _ => None,
    };
    grammar.map(Grmtools::new)
}

impl Measurement<'_> {
    fn parse<'t>(&self, text: &'t str) -> Tree<'t> {
        self.subject.parse(text)
    }

    fn run(&self, mut show: usize) -> Tally {
        let samples = self.subject.files.iter().map(|file| Sample::new(&self.parse(&file.text)));
        let samples: Vec<Sample> = samples.filter(|it| it.tokens.len() > 3 * FAR).collect();
        let (mut random, mut tally) = (Random::new(1), Tally::default());
        for _ in 0..MUTATIONS {
            let sample = &samples[random.below(samples.len())];
            let first = self.breaking_mutation(sample, 0, &mut random);
            let bad_edits = tally.edits - tally.good_edits;
            self.count(&sample.mutated(&[&first]), &mut tally);
            if tally.edits - tally.good_edits > bad_edits && show > 0 {
                show -= 1;
                eprintln!("== the edit does not remove the error");
                self.describe(&sample.mutated(&[&first]));
            }
            if first.token + 2 * FAR < sample.tokens.len() {
                let second = self.breaking_mutation(sample, first.token + FAR, &mut random);
                let alone = self.distances_to_end(&sample.mutated(&[&second]));
                let together = self.distances_to_end(&sample.mutated(&[&first, &second]));
                tally.pairs += 1;
                tally.seconds_found += usize::from(together.contains(&alone[0]));
                if !together.contains(&alone[0]) && show > 0 {
                    show -= 1;
                    eprintln!("== the second is not found: each alone, then both");
                    self.describe(&sample.mutated(&[&first]));
                    self.describe(&sample.mutated(&[&second]));
                    self.describe(&sample.mutated(&[&first, &second]));
                }
            }
        }
        tally
    }

    fn describe(&self, text: &str) {
        let tree = self.parse(text);
        let errors = tree.errors().iter().take(3).map(|error| {
            let line = error.location.map_or(0, |at| text[..at.span.start].lines().count());
            let (shown, help) = (text.lines().nth(line.max(1) - 1), error.help.as_deref());
            format!(
                "{line} {:.60}: {} ({})",
                shown.unwrap_or(""),
                error.message,
                help.unwrap_or("")
            )
        });
        eprintln!("  {}", Vec::from_iter(errors).join("; "));
    }

    fn breaking_mutation(&self, sample: &Sample, from: usize, random: &mut Random) -> Mutation {
        loop {
            let mutation = sample.mutation(from..sample.tokens.len(), random);
            if !self.parse(&sample.mutated(&[&mutation])).errors().is_empty() {
                return mutation;
            }
        }
    }

    /// The places of the errors, in a form that an earlier mutation does not change.
    fn distances_to_end(&self, text: &str) -> Vec<usize> {
        let tree = self.parse(text);
        tree.errors().iter().filter_map(|it| Some(text.len() - it.location?.span.start)).collect()
    }

    fn count(&self, text: &str, tally: &mut Tally) {
        let tree = self.parse(text);
        let is_whole = tree.tokens().map(Token::text).collect::<String>() == text
            && tree.tokens().all(|token| token.is_trivia() || token.parent().is_some());
        tally.whole_trees += usize::from(is_whole);
        tally.single_errors += usize::from(tree.errors().len() == 1);
        tally.errors += tree.errors().len();
        tally.skipped += tree.tokens().filter(|token| token.is_skipped()).count();
        let is_removed = edits::removes_error(self.subject, &tree);
        tally.edits += usize::from(is_removed.is_some());
        tally.good_edits += usize::from(is_removed == Some(true));
        if let Some(peer) = &self.peer {
            let (errors, has_tree) = peer.parse(&self.subject.language, text);
            tally.peer_errors += errors;
            tally.peer_trees += usize::from(has_tree);
        }
    }

    fn report(&self, tally: &Tally) -> bool {
        let each = |count: usize| count as f64 / MUTATIONS as f64;
        let (single, skipped) = (each(tally.single_errors), each(tally.skipped));
        let second = tally.seconds_found as f64 / tally.pairs as f64;
        let peer = |count: usize| self.peer.as_ref().map_or(String::new(), |_| count.to_string());
        println!(
            "| {} | {} | {:.1}% | {} | {} | {} | {skipped:.2} | {:.1}% | {} of {} |",
            self.subject.name,
            tally.whole_trees,
            100.0 * single,
            tally.errors,
            peer(tally.peer_errors),
            peer(tally.peer_trees),
            100.0 * second,
            tally.good_edits,
            tally.edits,
        );
        let beats_peer = tally.errors <= tally.peer_errors && skipped <= 3.0 && second >= 0.95;
        let target = if self.subject.hooked.is_some() { HOOKED_TARGET } else { SINGLE_TARGET };
        tally.whole_trees == MUTATIONS && single >= target && (self.peer.is_none() || beats_peer)
    }
}
