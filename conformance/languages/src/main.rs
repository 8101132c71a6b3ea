//! Checks each ready grammar against its language's own parser, on real code.
//!
//! It prints the table of docs/accuracy.md, and fails if a target there is missed. Nothing outside
//! `table/` and `oracles/` knows of any one language.

mod check;
mod report;
mod spans;
mod ties;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::Parser;
use languages::table::{self, Language};
use languages::{Result, enter_folder};

/// Checks each ready grammar against its language's own parser, on real code.
#[derive(Parser)]
struct Options {
    /// Check only the languages whose files in `table/` have these names
    #[arg(value_name = "LANGUAGE")]
    names: Vec<String>,
    /// Show this many disagreements of each kind, whether or not a target is missed
    #[arg(long, value_name = "N")]
    show: Option<usize>,
    /// Read only one file in this many
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// Make this many copies, each with one token deleted
    #[arg(long, value_name = "N", default_value = "4000")]
    copies: usize,
}

const SHOWN_AT_A_MISS: usize = 3;

/// Prints a row, and says whether it meets its targets.
fn check_row(language: &Language, has_targets: bool, options: &Options) -> Result<bool> {
    let report = check::check(language, options.every, options.copies)
        .map_err(|error| format!("{}: {error}", language.name))?;
    println!("{}", report.row(&language.name));
    let is_met = !has_targets || report.meets_targets();
    report.show(options.show.unwrap_or(if is_met { 0 } else { SHOWN_AT_A_MISS }));
    Ok(is_met)
}

/// Says whether every target is met.
fn run(options: &Options) -> Result<bool> {
    enter_folder()?;
    let languages = table::read(&options.names)?;
    println!("{}", report::HEADING);
    let mut all_met = true;
    for language in languages {
        all_met &= check_row(&language, true, options)?;
        for suite in &language.suites {
            check_row(&language.on_suite(suite), false, options)?;
        }
    }
    Ok(all_met)
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => eprintln!("error: a target is missed"),
        Err(error) => eprintln!("error: {error}"),
    }
    ExitCode::FAILURE
}
