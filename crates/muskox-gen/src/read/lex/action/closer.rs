//! Finds the closer up to which an action reads with `input()`, as old lexers do for a comment.
//!
//! The action is run on every short text over the characters that it names and one other. A closer
//! is taken only if the action stops right after its first occurrence in each, and otherwise reads on.

use super::machine::Run;
use super::path::{End, Path};

/// The most characters that the action may name, and the length of the texts.
const CHARACTER_LIMIT: usize = 3;
const LENGTH: u32 = 5;

/// The closer, and the rest of what the action does. `run` runs it on the text after its match.
pub(super) fn find(named: &[u8], mut run: impl FnMut(&[u8]) -> Run) -> Option<(Vec<u8>, Path)> {
    let named = Vec::from_iter(named.iter().copied().filter(|&byte| byte != 0));
    let other =
        (b'a'..).find(|byte| !named.contains(byte)).filter(|_| named.len() <= CHARACTER_LIMIT)?;
    let alphabet = [&named[..], &[other]].concat();
    let pairs =
        named.iter().flat_map(|&first| named.iter().map(move |&second| vec![first, second]));
    let mut closers = Vec::from_iter(named.iter().map(|&only| vec![only]).chain(pairs));
    let mut outcome = None;
    for number in 0..alphabet.len().pow(LENGTH) {
        let digit = |place| alphabet[number / alphabet.len().pow(place) % alphabet.len()];
        let text = Vec::from_iter((0..LENGTH).map(digit));
        let mut paths = run(&text).paths;
        paths.retain(|path| !path.is_failure && !path.is_configured);
        let [mut path] = <[Path; 1]>::try_from(paths).ok()?;
        let stop = (path.end != End::Starved).then_some(std::mem::take(&mut path.effects.read));
        closers.retain(|closer| {
            text.windows(closer.len()).position(|it| it == closer).map(|at| at + closer.len())
                == stop
        });
        if closers.is_empty() || stop.is_some() && *outcome.get_or_insert(path.clone()) != path {
            return None;
        }
    }
    closers.pop().zip(outcome)
}
