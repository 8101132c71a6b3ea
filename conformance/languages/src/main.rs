//! Checks each ready grammar against its language's own parser, on real code.
//!
//! It prints the table of docs/languages.md, and fails if a target there is missed. Nothing outside
//! `table.rs` and `oracles/` knows of any one language.

mod check;
mod oracle;
mod report;
mod spans;
mod table;

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use table::{LANGUAGES, Language};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Checks each ready grammar against its language's own parser, on real code.
#[derive(Parser)]
struct Options {
    /// Check only the languages whose names begin so
    #[arg(value_name = "LANGUAGE")]
    names: Vec<String>,
    /// Show this many disagreements of each kind, whether or not a target is missed
    #[arg(long, value_name = "N")]
    show: Option<usize>,
    /// Read only one file in this many
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
}

const SHOWN_AT_A_MISS: usize = 3;

fn chosen(names: &[String]) -> Result<Vec<&'static Language>> {
    if names.is_empty() {
        return Ok(LANGUAGES.iter().collect());
    }
    let mut chosen = Vec::new();
    for name in names {
        let is_named = |it: &&Language| it.name.to_lowercase().starts_with(&name.to_lowercase());
        let before = chosen.len();
        chosen.extend(LANGUAGES.iter().filter(is_named));
        if chosen.len() == before {
            return Err(format!("the table has no language `{name}`").into());
        }
    }
    Ok(chosen)
}

/// Says whether every target is met.
fn run(options: &Options) -> Result<bool> {
    let languages = chosen(&options.names)?;
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    println!("{}", report::HEADING);
    let mut all_met = true;
    for language in languages {
        let report = check::check(language, options.every)
            .map_err(|error| format!("{}: {error}", language.name))?;
        println!("{}", report.row(language.name));
        let is_met = !language.has_targets || report.meets_targets();
        report.show(options.show.unwrap_or(if is_met { 0 } else { SHOWN_AT_A_MISS }));
        all_met &= is_met;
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
