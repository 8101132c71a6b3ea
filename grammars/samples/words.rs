//! Prints the commonest words of its input.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;
use std::io;

/// A key, and how often it came.
#[derive(Debug)]
struct Count<K> {
    key: K,
    times: usize,
}

fn commonest<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<Count<K>> {
    let mut times = HashMap::<K, usize>::new();
    for key in keys {
        *times.entry(key).or_default() += 1;
    }
    let mut counts: Vec<_> = times.into_iter().map(|(key, times)| Count { key, times }).collect();
    counts.sort_by_key(|count| Reverse(count.times));
    counts
}

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    match &commonest(text.split_whitespace())[..] {
        [] => eprintln!("no words"),
        counts => {
            for Count { key, times } in counts.iter().take(10) {
                println!("{times:6} {key}");
            }
        }
    }
    Ok(())
}
