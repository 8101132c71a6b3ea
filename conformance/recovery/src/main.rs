//! Makes mistakes in good files, and measures how well the parse recovers.
//!
//! It prints the tables of docs/accuracy.md, and fails if a target there is missed.

mod edits;
mod real;
mod subject;
mod tokens;

use std::process::ExitCode;

use clap::Parser;
use languages::Result;

/// Makes mistakes in good files, and measures how well the parse recovers.
#[derive(Parser)]
struct Options {
    /// Measure only the languages with these names
    #[arg(value_name = "LANGUAGE")]
    names: Vec<String>,
    /// Make only this kind of mistake, or `token` for mistakes of one token
    #[arg(long, value_name = "KIND")]
    kind: Option<String>,
    /// Make this many real mistakes of each kind in each language
    #[arg(long, value_name = "N", default_value = "200")]
    count: usize,
    /// Show this many of each that miss a target
    #[arg(long, value_name = "N", default_value = "0")]
    show: usize,
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    languages::enter_folder()?;
    let subjects = subject::subjects(&options.names)?;
    let is_wanted =
        |name: &str| options.kind.as_ref().is_none_or(|it| name.to_lowercase().contains(it));
    let mut is_met = true;
    if is_wanted("token") {
        is_met &= tokens::measure(&subjects, options.show);
    }
    let kinds = Vec::from_iter(real::KINDS.iter().filter(|kind| is_wanted(kind.name)));
    if !kinds.is_empty() {
        is_met &= real::measure(&subjects, &kinds, options.count, options.show)?;
    }
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
