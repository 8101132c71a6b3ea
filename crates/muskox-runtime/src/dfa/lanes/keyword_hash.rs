//! A perfect hash from names to keywords, with no branch that depends on the name.
//!
//! A name's hash picks a bucket, whose displacement then picks the one slot to compare with
//! (Belazzougui, Botelho and Dietzfelbinger, "Hash, displace, and compress", 2009).

use std::collections::BTreeMap;

use super::marks::MarkMeanings;
use super::{Engine, GROUP, Wanted};
use crate::tables::TokenKind;

/// How much of a name is compared. The plain walk decides about longer keywords.
const KEY_BYTES: usize = 16;
const UNDECIDED: TokenKind = MarkMeanings::TRANSLATED_WALK;
const CASE_BITS: u128 = u128::from_le_bytes([0x20; KEY_BYTES]);

/// By length, the bits of a key that the name fills.
const MASKS: [u128; KEY_BYTES + 1] = {
    let (mut masks, mut length) = ([0; KEY_BYTES + 1], 1);
    while length <= KEY_BYTES {
        masks[length] = u128::MAX >> (8 * (KEY_BYTES - length));
        length += 1;
    }
    masks
};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Keyword {
    key: u128,
    /// The bit that tells case, in each letter whose case does not matter. `key` has these set.
    ignored: u128,
    length: u32,
    /// [`UNDECIDED`] if the key is not enough to tell.
    kind: TokenKind,
}

impl Keyword {
    pub fn followed_by(mut self, byte: u8, is_caseless: bool) -> Keyword {
        if self.len() < KEY_BYTES {
            self.key |= u128::from(byte) << (8 * self.length);
            self.ignored |= u128::from(is_caseless) << (8 * self.length + 5);
        }
        Keyword { length: self.length + 1, ..self }
    }

    pub fn of_kind(self, kind: TokenKind) -> Keyword {
        Keyword { kind: if self.len() <= KEY_BYTES { kind } else { UNDECIDED }, ..self }
    }

    pub fn len(self) -> usize {
        self.length as usize
    }
}

#[derive(Debug)]
pub(super) struct KeywordHash {
    /// The kind of a name that is no keyword.
    name: TokenKind,
    seed: u64,
    /// Both lengths are the same power of two.
    displacements: Vec<u16>,
    slots: Vec<Keyword>,
}

impl KeywordHash {
    pub fn new(name: TokenKind, keywords: &[Keyword]) -> Option<KeywordHash> {
        // Keywords that differ only in case hash alike, so they share a slot that cannot tell.
        let mut distinct = BTreeMap::new();
        for &keyword in keywords {
            let key = keyword.key | CASE_BITS;
            let shared = Keyword { key, ignored: CASE_BITS, kind: UNDECIDED, ..keyword };
            distinct
                .entry((key, keyword.length))
                .and_modify(|slot| *slot = shared)
                .or_insert(keyword);
        }
        let keywords: Vec<Keyword> = distinct.into_values().collect();
        let size = (keywords.len() + keywords.len() / 16 + 1).next_power_of_two();
        let seeds = (1..64_u64).map(|n| n.wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1);
        seeds.take_while(|_| size <= 1 << 16).find_map(|seed| {
            let (displacements, slots) = (vec![0; size], vec![Keyword::default(); size]);
            KeywordHash { name, seed, displacements, slots }.filled(&keywords)
        })
    }

    fn filled(mut self, keywords: &[Keyword]) -> Option<KeywordHash> {
        let size = self.slots.len();
        let mut buckets = vec![Vec::new(); size];
        for &keyword in keywords {
            let (bucket, home) = self.hash(keyword.key, keyword.length);
            buckets[bucket].push((bucket, home, keyword));
        }
        buckets.retain(|bucket| !bucket.is_empty());
        buckets.sort_by_key(|bucket| std::cmp::Reverse(bucket.len()));
        for bucket in buckets {
            let is_free = |home: usize| self.slots[home % size].length == 0;
            let displacement =
                (0..size).find(|by| bucket.iter().all(|entry| is_free(entry.1 + by)))?;
            for (bucket, home, keyword) in bucket {
                self.displacements[bucket] = displacement as u16;
                let taken =
                    std::mem::replace(&mut self.slots[(home + displacement) % size], keyword);
                if taken.length != 0 {
                    return None;
                }
            }
        }
        Some(self)
    }

    /// A bucket, and a slot before its displacement.
    #[inline]
    fn hash(&self, key: u128, length: u32) -> (usize, usize) {
        let key = key | CASE_BITS;
        let high = ((key >> 64) as u64 ^ self.seed).wrapping_add(u64::from(length) << 32);
        let product = u128::from(key as u64 ^ self.seed.rotate_left(32)) * u128::from(high);
        let hash = product as u64 ^ (product >> 64) as u64;
        ((hash >> 48) as usize & (self.slots.len() - 1), (hash >> 24) as u32 as usize)
    }

    /// Turns each name into its keyword, if it is one. The tokens start at `text`'s start, and
    /// `ends` count from `bias` there.
    #[inline(never)]
    pub fn look_up(
        &self,
        engine: Engine,
        text: &[u8],
        bias: u32,
        codes: &mut [TokenKind],
        ends: &[u32],
    ) {
        let (name, mask) = (self.name, self.slots.len() - 1);
        let (slots, displacements) = (&self.slots[..=mask], &self.displacements[..=mask]);
        let (mut names, mut edges) = ([0; GROUP], [bias; GROUP + 1]);
        for (codes, ends) in codes.chunks_mut(GROUP).zip(ends.chunks(GROUP)) {
            edges[0] = edges[GROUP];
            edges[1..=ends.len()].copy_from_slice(ends);
            let count = engine.sieve(codes, Wanted::Only(name), |_, index| index as u8, &mut names);
            for index in names[..count].iter().map(|&index| usize::from(index) % GROUP) {
                let length = edges[index + 1] - edges[index];
                let key = key_at(&text[(edges[index] - bias) as usize..]);
                let key = key & MASKS[KEY_BYTES.min(length as usize)];
                let (bucket, home) = self.hash(key, length);
                let slot = &slots[(home + usize::from(displacements[bucket & mask])) & mask];
                let is_hit = (key | slot.ignored == slot.key) & (length == slot.length);
                codes[index] = std::hint::select_unpredictable(is_hit, slot.kind, name);
            }
        }
    }
}

#[inline]
fn key_at(text: &[u8]) -> u128 {
    u128::from_le_bytes(text.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; KEY_BYTES];
        padded[..text.len()].copy_from_slice(text);
        padded
    }))
}
