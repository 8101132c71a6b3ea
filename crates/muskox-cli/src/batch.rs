//! Runs a language on many inputs at once. What is printed is as if they ran one after another.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use encoding_rs::Encoding;
use indicatif::{ProgressBar, ProgressDrawTarget};
use muskox_runtime::diagnostic::{Diagnostic, printable};
use muskox_runtime::language::Language;
use muskox_runtime::source::{Sources, Text};
use rayon::prelude::*;

use crate::console::{Console, Failure, Outcome};
use crate::context::Context;
use crate::folders::Inputs;
use crate::{advice, input};

/// How many inputs for each thread have their output held in memory together.
const INPUTS_PER_THREAD: usize = 16;
/// A run that ends sooner shows no progress bar.
const LONG_RUN: Duration = Duration::from_millis(500);

/// One input, and where its results and messages go.
pub struct Job<'j> {
    pub path: &'j Path,
    pub name: &'j str,
    /// What it was decoded from, unless a byte-order mark named another. With none it is bytes.
    pub encoding: Option<&'static Encoding>,
    pub text: &'j Text<'static>,
    pub out: &'j mut dyn Write,
    is_alone: bool,
    context: &'j Context,
    log: &'j mut Log,
}

/// What one input had to say.
#[derive(Default)]
struct Log {
    messages: String,
    failure: Option<Failure>,
}

impl<'j> Job<'j> {
    pub fn console(&self) -> &'j Console {
        &self.context.console
    }

    /// Reports that the input cannot be written.
    pub fn refuse(&mut self, error: Diagnostic) {
        self.report(&[error], &Sources::new());
        self.log.failure = Some(Failure::Usage);
    }

    /// Reports the input's messages. They appear after its results, where they are seen.
    pub fn report(&mut self, diagnostics: &[Diagnostic], sources: &Sources<'_>) {
        let mut diagnostics = diagnostics.to_vec();
        advice::on_saving(&mut diagnostics, sources, advice::name_encoding);
        let outcome = self.context.console.render(&diagnostics, sources, &mut self.log.messages);
        self.log.failure = self.log.failure.max(outcome.err());
    }

    /// Writes the input's name, if there are several, for a format that people read.
    pub fn heading(&mut self) -> io::Result<()> {
        if self.is_alone { Ok(()) } else { writeln!(self.out, "==> {} <==", printable(self.name)) }
    }
}

/// A bar on standard error, if that is a terminal. It clears itself when dropped.
struct Progress {
    bar: ProgressBar,
    is_wanted: bool,
}

impl Progress {
    fn new(inputs: usize, context: &Context) -> Self {
        let bar = ProgressBar::with_draw_target(Some(inputs as u64), ProgressDrawTarget::hidden());
        Progress { bar, is_wanted: context.console.is_for_people() }
    }

    fn advance(&self) {
        if self.is_wanted && self.bar.is_hidden() && self.bar.elapsed() > LONG_RUN {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(1);
    }
}

/// Calls `work` on each of the `inputs`. One that fails does not stop the others.
pub fn run(
    inputs: &Inputs,
    language: &Language,
    context: &Context,
    work: impl Fn(&mut Job<'_>) -> io::Result<()> + Sync,
) -> Outcome {
    let run_one = |file: &Result<PathBuf, Box<Diagnostic>>, out: &mut dyn Write| {
        let (mut log, mut written) = (Log::default(), Ok(()));
        let read = |path: PathBuf| Ok((input::read_for(language, &path, context)?, path));
        match file.clone().and_then(read) {
            Ok((text, path)) => {
                let (name, text, is_alone) = (&input::name(&path), &text, inputs.is_one_file());
                let (path, encoding, log) =
                    (&path, input::encoding_for(language, context), &mut log);
                written =
                    work(&mut Job { path, name, encoding, text, out, is_alone, context, log });
            }
            Err(error) => {
                _ = context.console.render(&[*error], &Sources::new(), &mut log.messages);
                log.failure = Some(Failure::Usage);
            }
        }
        (log, written)
    };
    let mut failure = None;
    let mut finish = |log: Log, written: io::Result<()>, out: &mut dyn Write| {
        let written = written.and_then(|()| out.flush());
        context.console.write(&log.messages);
        failure = failure.max(log.failure);
        written
    };
    context.console.print(|out| {
        // One input needs no threads, and its output need not fit in memory.
        if let [file] = &inputs.files[..] {
            let (log, written) = run_one(file, out);
            return finish(log, written, out);
        }
        let progress = Progress::new(inputs.files.len(), context);
        for files in inputs.files.chunks(INPUTS_PER_THREAD * rayon::current_num_threads()) {
            let buffered = files.par_iter().with_max_len(1).map(|file| {
                let mut buffer = Vec::new();
                let result = run_one(file, &mut buffer);
                progress.advance();
                (result, buffer)
            });
            let results: Vec<_> = buffered.collect();
            progress.bar.suspend(|| {
                results.into_iter().try_for_each(|((log, written), buffer)| {
                    finish(log, written.and_then(|()| out.write_all(&buffer)), out)
                })
            })?;
        }
        Ok(())
    })?;
    failure.map_or(Ok(()), Err)
}
