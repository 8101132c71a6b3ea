//! Runs the workloads named on the command line and reports them. See ../README.md.

mod actions;
mod builds;
mod derived;
mod examples;
mod inputs;
mod kind_pairs;
mod languages;
mod lexing;
mod machine;
mod pages;
mod parsing;
mod processes;
mod race;
mod ready;
mod recovery;
mod report;
mod scaling;
mod threads;
mod walks;
mod workloads;

use std::path::Path;
use std::process::ExitCode;

use muskox::Engine;
use race::Settings;
use workloads::{WORKLOADS, Workload};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: bench/run [OPTION...] [WORKLOAD...]

  --engine E    lex with plain, portable, 128-bit, AVX2 or AVX-512 (default: the best here)
  --json        print JSON in place of the table
  --pages P     give every tool small or huge pages (default: small)
  --rounds N    take the best of N passes (default 15)
  --tools A,B   run these tools only

A WORKLOAD is a name below, or its first word for a whole group. With none, all run but those
marked *, which are slow.
";

/// The repository's root.
fn root() -> &'static Path {
    let harness = Path::new(env!("CARGO_MANIFEST_DIR"));
    harness.ancestors().nth(2).expect("the harness is in bench/")
}

enum Job {
    Help,
    Benchmark {
        workloads: Vec<&'static Workload>,
        json: bool,
    },
    /// One measurement that needs a fresh process; the harness calls itself for it.
    Child(String),
}

fn read_arguments(settings: &mut Settings) -> Result<Job> {
    let (mut workloads, mut json) = (Vec::new(), false);
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(format!("{argument} needs a value"));
        match argument.as_str() {
            "-h" | "--help" => return Ok(Job::Help),
            "--child" => return Ok(Job::Child(value()?)),
            "--engine" => {
                let name = value()?;
                let engine =
                    Engine::available().find(|it| it.to_string().eq_ignore_ascii_case(&name));
                settings.engine = engine.ok_or(format!("this processor has no engine `{name}`"))?;
            }
            "--json" => json = true,
            "--pages" => settings.pages = pages::Pages::named(&value()?)?,
            "--rounds" => {
                settings.rounds = value()?.parse().or(Err("--rounds needs a number above 0"))?;
            }
            "--tools" => settings.tools = Some(value()?.split(',').map(String::from).collect()),
            name => workloads.extend(workloads::named(name)?),
        }
    }
    if workloads.is_empty() {
        workloads.extend(WORKLOADS.iter().filter(|workload| !workload.slow));
    }
    Ok(Job::Benchmark { workloads, json })
}

fn run(job: Job, settings: &Settings) -> Result {
    match job {
        Job::Help => {
            println!("{USAGE}");
            for Workload { name, about, slow, .. } in WORKLOADS {
                println!("{} {name:<22}{about}", if *slow { "*" } else { " " });
            }
        }
        Job::Child(task) => processes::be_child(&task, settings)?,
        Job::Benchmark { workloads, json } => {
            settings.pages.enforce()?;
            if !json {
                println!("{}\n\n{}", machine::describe(settings)?, report::HEADING);
            }
            let mut records = Vec::new();
            for workload in workloads {
                let results = (workload.run)(settings);
                let results = results.map_err(|error| format!("{}: {error}", workload.name))?;
                if json {
                    records.extend(report::records(workload, &results));
                } else {
                    print!("{}", report::rows(workload, &results));
                }
            }
            if json {
                println!("{:#}", serde_json::Value::Array(records));
            }
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let mut settings = Settings::default();
    let (error, status) = match read_arguments(&mut settings).map(|job| run(job, &settings)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (error, 1),
        Err(error) => (error, 2),
    };
    eprintln!("bench/run: {error}");
    ExitCode::from(status)
}
