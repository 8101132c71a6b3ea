//! Times tools in turn, round after round, and keeps each one's best pass.
//!
//! Taking turns means that a change in the machine's speed reaches every tool alike.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use muskox::Engine;

use crate::Result;
use crate::pages::Pages;

/// A tool that has used this much time sits out the later rounds, once it has run `FEWEST_ROUNDS`.
const TIME_PER_TOOL: Duration = Duration::from_secs(3);
const FEWEST_ROUNDS: usize = 3;

pub struct Settings {
    pub rounds: NonZeroUsize,
    pub tools: Option<Vec<String>>,
    pub engine: Engine,
    pub pages: Pages,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rounds: NonZeroUsize::new(15).unwrap(),
            tools: None,
            engine: Engine::best(),
            pages: Pages::Small,
        }
    }
}

impl Settings {
    pub fn includes(&self, tool: &str) -> bool {
        self.tools.as_ref().is_none_or(|tools| tools.iter().any(|name| name == tool))
    }
}

/// What one pass of one tool over a workload's input cost.
#[derive(Clone, Copy)]
pub struct Pass {
    pub bytes: u64,
    pub time: Duration,
    /// Known when the pass had a process to itself.
    pub peak_bytes: Option<u64>,
}

impl Pass {
    pub fn new(bytes: usize, time: Duration) -> Self {
        Self { bytes: bytes as u64, time, peak_bytes: None }
    }

    pub fn timing(bytes: usize, work: impl FnOnce()) -> Self {
        let start = Instant::now();
        work();
        Self::new(bytes, start.elapsed())
    }
}

/// Each tool's best pass.
pub type Results = Vec<(&'static str, Pass)>;

/// `pass` runs one of the `tools` over the whole input.
pub fn race<T>(
    settings: &Settings,
    tools: &mut [(&'static str, T)],
    mut pass: impl FnMut(&mut T) -> Result<Pass>,
) -> Result<Results> {
    let mut passes = vec![Vec::<Pass>::new(); tools.len()];
    for round in 0..settings.rounds.get() {
        for ((name, tool), passes) in tools.iter_mut().zip(&mut passes) {
            let spent: Duration = passes.iter().map(|pass| pass.time).sum();
            if settings.includes(name) && (round < FEWEST_ROUNDS || spent < TIME_PER_TOOL) {
                release_free_memory();
                passes.push(pass(tool)?);
            }
        }
    }
    let best = |passes: Vec<Pass>| passes.into_iter().min_by_key(|pass| pass.time);
    let results = tools.iter().zip(passes);
    Ok(results.filter_map(|((name, _), passes)| Some((*name, best(passes)?))).collect())
}

/// Otherwise a tool would get pages that the one before it faulted in, or tidy up after it.
fn release_free_memory() {
    #[cfg(target_env = "gnu")]
    {
        unsafe extern "C" {
            safe fn malloc_trim(keep: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
