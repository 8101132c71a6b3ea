//! `muskox test`: each input in a folder against the file beside it.

mod coverage;
mod snapshot;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use encoding_rs::UTF_8;
use muskox_gen::output;
use muskox_gen::saved::SizeLimit;
use muskox_runtime::diagnostic::{Diagnostic, printable};
use muskox_runtime::language::Language;
use muskox_runtime::source::Sources;
use muskox_runtime::tables::ProductionId;
use rayon::prelude::*;
use similar::TextDiff;

use crate::console::{Failure, Outcome, usage};
use crate::context::Context;
use crate::grammar::{self, Encoded, GrammarArgs};
use crate::input;
use coverage::Coverage;

/// What is added to an input's name to name its expected result.
const EXTENSION: &str = "expected";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    grammar: GrammarArgs,

    /// The inputs, each beside a file of the same name with .expected added
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Make each .expected file hold what its input now gives
    #[arg(long)]
    update: bool,
}

/// One input that has been run.
struct Case {
    verdict: Verdict,
    reduced: BTreeSet<ProductionId>,
}

enum Verdict {
    Passed,
    Updated,
    /// With what to show.
    Failed(String),
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    let console = &context.console;
    let mut compilation = args.grammar.read(Encoded::Inputs, context)?;
    let language = grammar::build_for_text(&mut compilation, context)?;
    let inputs = find_inputs(&args.folder, context)?;
    let run = |path: &PathBuf| run_case(path, &language, args, context);
    let results: Vec<_> = inputs.par_iter().map(run).collect();

    let (mut reduced, mut refusal) = (BTreeSet::new(), None);
    let (mut passed, mut updated, mut failed) = (0, 0, 0);
    let mut findings = Vec::new();
    for (path, result) in inputs.iter().zip(results) {
        let Ok(case) = result.map_err(|error| refusal = Some(console.refuse(*error))) else {
            failed += 1;
            continue;
        };
        reduced.extend(case.reduced);
        let name = printable(&input::name(path)).into_owned();
        match case.verdict {
            Verdict::Passed => passed += 1,
            Verdict::Updated => {
                updated += 1;
                findings.push(format!("updated {name}.{EXTENSION}"));
            }
            Verdict::Failed(difference) => {
                failed += 1;
                findings.push(format!("FAILED {name}\n{difference}"));
            }
        }
    }
    console.print(|out| {
        findings.iter().try_for_each(|finding| write_finding(finding, out))?;
        let coverage = Coverage::new(&compilation, &reduced);
        coverage.write_unreached(&compilation.sources, out)?;
        let updated = if args.update { format!(", {updated} updated") } else { String::new() };
        writeln!(out, "{passed} passed, {failed} failed{updated}{coverage}")
    })?;
    refusal.or((failed > 0).then_some(Failure::Errors)).map_or(Ok(()), Err)
}

/// The inputs in `root` and its folders, sorted. Hidden files are none.
fn find_inputs(root: &Path, context: &Context) -> Outcome<Vec<PathBuf>> {
    let (mut folders, mut files) = (vec![root.to_owned()], BTreeSet::new());
    while let Some(folder) = folders.pop() {
        let entries = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let refuse = |error| context.console.refuse(input::unreadable(&folder, &error));
        for entry in entries.map_err(refuse)? {
            match entry.path() {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                // A link to a folder is not followed, since it may lead back here.
                path if entry.file_type().is_ok_and(|it| it.is_dir()) => folders.push(path),
                path if path.is_file() => _ = files.insert(path),
                _ => {}
            }
        }
    }
    let (results, inputs): (Vec<_>, Vec<_>) =
        files.iter().cloned().partition(|path| path.extension() == Some(EXTENSION.as_ref()));
    for orphan in results.iter().filter(|path| !files.contains(&path.with_extension(""))) {
        let message = format!("`{}` has no input beside it", orphan.display());
        context.console.report(&[Diagnostic::warning("unused-test", message)], &Sources::new())?;
    }
    if inputs.is_empty() {
        return Err(context.console.refuse(usage(format!("`{}` has no inputs", root.display()))));
    }
    Ok(inputs)
}

fn run_case(
    path: &Path,
    language: &Language,
    args: &Args,
    context: &Context,
) -> Result<Case, Box<Diagnostic>> {
    let text = input::read_for(language, path, context)?;
    let (actual, reduced) = snapshot::take(language, &input::bare_name(path), text);

    let mut expected_path = path.as_os_str().to_owned();
    expected_path.push(format!(".{EXTENSION}"));
    let expected_path = Path::new(&expected_path);
    let expected = match input::read(expected_path, Some(UTF_8), SizeLimit::INPUT) {
        Ok(text) => Some(snapshot::tidy(&String::from_utf8_lossy(text.as_bytes()))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(input::unreadable(expected_path, &error).into()),
    };
    let verdict = match expected {
        Some(expected) if expected == actual => Verdict::Passed,
        _ if args.update => output::replace(expected_path, &actual).map(|()| Verdict::Updated)?,
        Some(expected) => Verdict::Failed(difference(&expected, &actual)),
        None => Verdict::Failed(format!("it has no .{EXTENSION} file: `--update` writes one\n")),
    };
    Ok(Case { verdict, reduced })
}

/// A unified diff. Its cost is quadratic, so a long difference is shown only as far as it begins.
fn difference(expected: &str, actual: &str) -> String {
    const MOST_LINES: usize = 2000;
    let same = expected.lines().zip(actual.lines()).take_while(|(a, b)| a == b).count();
    let [old, new] = [expected, actual]
        .map(|it| Vec::from_iter(it.split_inclusive('\n').take(same + MOST_LINES)));
    let is_cut = old.len().max(new.len()) == same + MOST_LINES;
    let diff = TextDiff::configure()
        .newline_terminated(true)
        .diff_slices(&old, &new)
        .unified_diff()
        .header("expected", "actual")
        .to_string();
    if is_cut {
        format!("{diff}only {MOST_LINES} lines from the first difference are compared\n")
    } else {
        diff
    }
}

fn write_finding(finding: &str, out: &mut dyn Write) -> io::Result<()> {
    let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    finding.split('\n').try_for_each(|line| {
        let style = match line.as_bytes().first().filter(|_| has_colour) {
            Some(b'+') => AnsiColor::Green.on_default(),
            Some(b'-') => AnsiColor::Red.on_default(),
            _ => Style::new(),
        };
        writeln!(out, "{style}{}{style:#}", printable(line))
    })
}
