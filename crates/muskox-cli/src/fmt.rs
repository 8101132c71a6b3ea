//! `muskox fmt`: lays out `.mox` files.

use std::io;
use std::path::PathBuf;

use muskox_fmt::syntax;
use muskox_gen::read::mox;
use muskox_gen::saved;
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{SourceId, Sources};

use crate::batch::{self, Job};
use crate::console::Outcome;
use crate::context::Context;
use crate::folders::InputArgs;
use crate::{changes, input};

#[derive(clap::Args)]
pub struct Args {
    /// Files, folders of them, or - for standard input
    #[arg(default_value = ".", value_name = "INPUT")]
    paths: Vec<PathBuf>,

    /// Change nothing, but show a diff and fail if a file would change
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    input::check_streams(&args.paths, context)?;
    let mut inputs = InputArgs::new(&args.paths).find(&syntax::language().editor().extensions);
    inputs.drop_repeats();
    batch::run(&inputs, syntax::language(), context, |job| format(job, args.check))
}

fn format(job: &mut Job<'_>, only_checks: bool) -> io::Result<()> {
    let mut sources = Sources::new();
    sources.add(job.name, job.text.clone());
    let tree = syntax::parse(job.text.clone());
    // Muskox's own reader has the better words for a mistake.
    let mut errors = Vec::new();
    if let Ok(text) = str::from_utf8(tree.bytes()) {
        let with_feeds = saved::has_bare_returns(text.as_bytes()).then(|| text.replace('\r', "\n"));
        mox::parse(with_feeds.as_deref().unwrap_or(text), SourceId::FIRST, &mut errors);
    }
    errors.retain(Diagnostic::is_error);
    let formatted = muskox_fmt::format(&tree)
        .map_err(|error| errors.extend(errors.is_empty().then_some(*error)));
    match formatted.ok().filter(|_| errors.is_empty()) {
        None => job.report(&errors, &sources),
        Some(text) if !only_checks => changes::save(job, text.as_bytes())?,
        Some(text) if text.as_bytes() != tree.bytes() => {
            changes::write_diff(job, text.as_bytes())?;
            let message = format!("`{}` is not formatted", job.name);
            job.report(&[Diagnostic::error("unformatted", message)], &sources);
        }
        Some(_) => {}
    }
    Ok(())
}
