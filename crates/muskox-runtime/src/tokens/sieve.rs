//! Picks tokens by their kind, with no branch on a kind.
//!
//! Every token is stored, and only the wanted ones are stepped past. So each store's address waits
//! on a load. Where a host has turned speculative store bypass off, as clouds do, every later load
//! then waits too, which is why several kinds are judged before any is stored.

use crate::tables::TokenKind;

/// The most tokens in one call. A power of two spares the loop its bounds check.
pub(crate) const GROUP: usize = 128;

/// Fills the start of `room` with the `item` for each wanted kind and its index, and counts them.
/// `item` is called for every kind, in order.
#[inline(always)]
pub(crate) fn sieve<T>(
    kinds: &[TokenKind],
    is_wanted: impl Fn(TokenKind) -> bool,
    mut item: impl FnMut(TokenKind, usize) -> T,
    room: &mut [T],
) -> usize {
    debug_assert!(kinds.len() <= GROUP);
    let (room, mut count, mut index) = (&mut room[..GROUP], 0, 0);
    let mut store = |kind, step: usize| {
        room[count % GROUP] = item(kind, index % GROUP);
        (count, index) = (count + step, index + 1);
    };
    let (eights, rest) = kinds.as_chunks::<8>();
    for eight in eights {
        let steps = eight.map(|kind| usize::from(is_wanted(kind)));
        eight.iter().zip(steps).for_each(|(&kind, step)| store(kind, step));
    }
    rest.iter().for_each(|&kind| store(kind, is_wanted(kind).into()));
    count
}
