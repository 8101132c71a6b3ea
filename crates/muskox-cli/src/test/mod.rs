//! `muskox test`: each input in a folder against the file beside it.

mod coverage;

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use muskox::testing::{self, Inputs};
use muskox_gen::output;
use muskox_gen::saved::SizeLimit;
use muskox_runtime::api::{Replayed, StartId};
use muskox_runtime::diagnostic::{Diagnostic, printable};
use muskox_runtime::language::Language;
use muskox_runtime::source::{Sources, Text};
use muskox_runtime::tables::ProductionId;
use rayon::prelude::*;

use crate::console::{Failure, Outcome, usage};
use crate::context::Context;
use crate::grammar::{self, Encoded, GrammarArgs};
use crate::{changes, input};
use coverage::Coverage;

const WITHOUT_HOOKS: &str = " (parsed without its hooks, which `muskox::testing` can run)";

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
        let caveat = if language.tables().hooks.is_empty() { "" } else { WITHOUT_HOOKS };
        let name = printable(&input::name(path)).into_owned();
        match case.verdict {
            Verdict::Passed => passed += 1,
            Verdict::Updated => {
                updated += 1;
                findings.push(format!("updated {name}.expected{caveat}"));
            }
            Verdict::Failed(difference) => {
                failed += 1;
                findings.push(format!("FAILED {name}{caveat}\n{difference}"));
            }
        }
    }
    console.print(|out| {
        findings.iter().try_for_each(|finding| {
            let lines =
                String::from_iter(finding.split('\n').map(|line| format!("{}\n", printable(line))));
            changes::write_coloured(&lines, console, out)
        })?;
        let coverage = Coverage::new(&compilation, &reduced);
        coverage.write_unreached(&compilation.sources, out)?;
        let updated = if args.update { format!(", {updated} updated") } else { String::new() };
        writeln!(out, "{passed} passed, {failed} failed{updated}{coverage}")
    })?;
    refusal.or((failed > 0).then_some(Failure::Errors)).map_or(Ok(()), Err)
}

fn find_inputs(root: &Path, context: &Context) -> Outcome<Vec<PathBuf>> {
    let refuse =
        |(folder, error): (PathBuf, _)| context.console.refuse(input::unreadable(&folder, &error));
    let Inputs { files, orphans } = Inputs::find(root).map_err(refuse)?;
    for orphan in orphans {
        let message = format!("`{}` has no input beside it", orphan.display());
        context.console.report(&[Diagnostic::warning("unused-test", message)], &Sources::new())?;
    }
    if files.is_empty() {
        return Err(context.console.refuse(usage(format!("`{}` has no inputs", root.display()))));
    }
    Ok(files)
}

/// What an input gives, and the productions that it reaches.
fn snapshot(language: &Language, name: &str, text: Text<'_>) -> (String, BTreeSet<ProductionId>) {
    let mut reduced = BTreeSet::new();
    if language.starts().len() == 0 {
        return (testing::of_tokens(language, name, text), reduced);
    }
    let tree = language.parser().with_name(name).parse(text);
    // Recovery reaches nothing. Alternatives with `#[error]`, or with yacc's `error`, need errors.
    let is_as_written = tree.errors().iter().all(|error| error.code == "mistake");
    if is_as_written || language.tables().parser.error_token.is_some() {
        tree.replay(StartId::default(), |step| {
            if let Replayed::Reduce(production, _) = step {
                reduced.insert(production);
            }
        });
    }
    (testing::of_tree(&tree), reduced)
}

fn run_case(
    path: &Path,
    language: &Language,
    args: &Args,
    context: &Context,
) -> Result<Case, Box<Diagnostic>> {
    let text = input::read_for(language, path, context)?;
    let (actual, reduced) = snapshot(language, &input::bare_name(path), text);

    let expected_path = &testing::expected_path(path);
    let expected = match input::read(expected_path, Some(UTF_8), SizeLimit::INPUT) {
        Ok(text) => Some(testing::tidy(&String::from_utf8_lossy(text.as_bytes()))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(input::unreadable(expected_path, &error).into()),
    };
    let verdict = match expected {
        Some(expected) if expected == actual => Verdict::Passed,
        _ if args.update => output::replace(expected_path, &actual).map(|()| Verdict::Updated)?,
        Some(expected) => Verdict::Failed(testing::difference(&expected, &actual)),
        None => Verdict::Failed("it has no .expected file: `--update` writes one\n".into()),
    };
    Ok(Case { verdict, reduced })
}
