//! Walks eight slices of a text in one loop, and leaves a mark for every byte.
//!
//! The lanes go a *tile* at a time. Its text is copied side by side, so that one register addresses
//! all eight lanes wherever they start. Every lane takes the same number of whole tiles, so lanes
//! overlap, and there the earlier one's marks stand.

use super::Lanes;
use super::mend::{self, Seam};
use super::table::{Entry, LaneTable};

const LANES: usize = 8;
const STEPS: usize = 64;
/// A shorter text is done sooner without tiles.
const SHORTEST: usize = 3 * STEPS;

/// Text or marks, by lane and step.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Tile([[u8; STEPS]; LANES]);

impl Tile {
    const EMPTY: Tile = Tile([[0; STEPS]; LANES]);
}

/// Marks `text` as one walk from its start would, and returns the entry in which that ends.
#[inline]
pub(super) fn mark(lanes: Lanes<'_>, text: &[u8], at_line_start: bool, marks: &mut [u8]) -> Entry {
    let Lanes { table, engine, .. } = lanes;
    if text.len() < SHORTEST {
        return mark_short(table, text, Entry::start(at_line_start), marks);
    }
    let seams = match engine {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the processor has AVX2.
        _ if engine.has_avx2() => unsafe { x86::walk(table, text, at_line_start, marks) },
        _ => walk(table, text, at_line_start, marks),
    };
    let (last, inner) = seams.split_last().expect("there are lanes");
    mend::seams(table, text, marks, inner).unwrap_or(last.entry)
}

/// In two lanes, and then the odd byte. A very short text is not worth a seam, and takes one.
#[inline]
fn mark_short(table: &LaneTable, text: &[u8], mut first: Entry, marks: &mut [u8]) -> Entry {
    let half = if text.len() < 32 { 0 } else { text.len() / 2 };
    let (early, late) = marks.split_at_mut(half);
    let mut second = if half == 0 { first } else { Entry::start(false) };
    let step = |entry: &mut Entry, mark: &mut u8, byte| {
        *entry = table.next(*entry, byte);
        *mark = entry.mark();
    };
    let mut late = late.iter_mut().zip(&text[half..]);
    for ((mark, &byte), (late_mark, &late_byte)) in early.iter_mut().zip(text).zip(&mut late) {
        step(&mut first, mark, byte);
        step(&mut second, late_mark, late_byte);
    }
    late.for_each(|(mark, &byte)| step(&mut second, mark, byte));
    let seam = (half > 0).then_some(Seam { offset: half, entry: first });
    mend::seams(table, text, marks, seam.as_slice()).unwrap_or(second)
}

#[inline(never)]
fn walk(table: &LaneTable, text: &[u8], at_line_start: bool, marks: &mut [u8]) -> [Seam; LANES] {
    by_tiles(text, at_line_start, marks, |entries, text| {
        let mut marks = Tile::EMPTY;
        for step in 0..STEPS {
            for (lane, entry) in entries.iter_mut().enumerate() {
                // SAFETY: the entries began as starts, and only this table has changed them.
                *entry = unsafe { table.next_unchecked(*entry, text.0[lane][step]) };
                marks.0[lane][step] = entry.mark();
            }
        }
        marks
    })
}

/// Has `walk_tile` take the lanes through `text`, and returns where and how each one ends.
#[inline(always)]
fn by_tiles(
    text: &[u8],
    at_line_start: bool,
    marks: &mut [u8],
    mut walk_tile: impl FnMut(&mut [Entry; LANES], &Tile) -> Tile,
) -> [Seam; LANES] {
    assert!(text.len() >= SHORTEST);
    let length = text.len().div_ceil(LANES).next_multiple_of(STEPS);
    let starts: [usize; LANES] =
        std::array::from_fn(|lane| lane * (text.len() - length) / (LANES - 1));
    let mut entries = std::array::from_fn(|lane| Entry::start(lane == 0 && at_line_start));
    let (mut tile, marks) = (Tile::EMPTY, &mut marks[..text.len()]);
    for done in (0..length).step_by(STEPS) {
        for (lane, (row, start)) in tile.0.iter_mut().zip(starts).enumerate() {
            // SAFETY: a lane starts at least `length` before the end, and `STEPS` divides that.
            *row = unsafe { text.as_ptr().add(start + done).cast::<[u8; STEPS]>().read() };
            prefetch::<true>(text, start + done + 2 * STEPS - 1);
            prefetch::<false>(text, text.len() + LANES * done + lane * STEPS);
        }
        let marked = walk_tile(&mut entries, &tile);
        // Backwards, so that where two lanes overlap the earlier one writes last.
        for lane in (0..LANES).rev() {
            // SAFETY: the same, since there is a mark for each byte.
            unsafe {
                marks
                    .as_mut_ptr()
                    .add(starts[lane] + done)
                    .cast::<[u8; STEPS]>()
                    .write(marked.0[lane])
            };
        }
    }
    std::array::from_fn(|lane| Seam { offset: starts[lane] + length, entry: entries[lane] })
}

/// The processor cannot foresee eight short streams. So each lane's next tile is asked for, which
/// `IS_NEAR`, and the text after the block.
#[inline(always)]
fn prefetch<const IS_NEAR: bool>(text: &[u8], offset: usize) {
    let address = text.as_ptr().wrapping_add(offset);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is only a hint, and any address will do.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        match IS_NEAR {
            true => _mm_prefetch::<_MM_HINT_T0>(address.cast()),
            false => _mm_prefetch::<_MM_HINT_T1>(address.cast()),
        }
    }
    _ = address;
}

/// A store for every byte is what limits the portable loop. Here four lanes share one store, and
/// the marks are turned back into rows with vector instructions.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::asm;
    use std::arch::x86_64::*;

    use super::{Entry, LANES, LaneTable, STEPS, Seam, Tile, by_tiles};

    /// Marks by step, with four lanes in each word.
    type Columns = [[u32; 2]; STEPS];

    #[target_feature(enable = "avx2")]
    pub(super) fn walk(
        table: &LaneTable,
        text: &[u8],
        at_line_start: bool,
        marks: &mut [u8],
    ) -> [Seam; LANES] {
        let mut columns = [[0; 2]; STEPS];
        by_tiles(text, at_line_start, marks, |entries, text| {
            // SAFETY: the entries began as starts, and only this table has changed them.
            unsafe { walk_tile(table, entries, text, &mut columns) };
            transpose(&columns)
        })
    }

    /// Not inlined, since it needs every register.
    ///
    /// # Safety
    /// Each entry is a start, or came from `table`.
    #[inline(never)]
    unsafe fn walk_tile(
        table: &LaneTable,
        entries: &mut [Entry; LANES],
        text: &Tile,
        columns: &mut Columns,
    ) {
        let mut lanes = *entries;
        // Two steps a round, since the loop is limited by its instructions.
        for (pair, columns) in columns.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            for (column, step) in columns.iter_mut().zip(2 * pair..) {
                for (lane, entry) in lanes.iter_mut().enumerate() {
                    // SAFETY: the caller's promise holds for each new entry too.
                    *entry = unsafe { table.next_unchecked(*entry, text.0[lane][step]) };
                }
                let [a, b, c, d, e, f, g, h] = lanes;
                *column = [
                    [c, b, a].into_iter().fold(d.bits(), with_mark),
                    [g, f, e].into_iter().fold(h.bits(), with_mark),
                ];
            }
        }
        *entries = lanes;
    }

    /// `marks << 8 | entry.mark()`, for which the compiler takes twice the instructions.
    #[inline(always)]
    fn with_mark(mut marks: u32, entry: Entry) -> u32 {
        if cfg!(miri) {
            return marks << 8 | u32::from(entry.mark());
        }
        // SAFETY: it touches only its registers.
        unsafe {
            asm!(
                "shl {marks:e}, 8",
                "mov {marks:l}, {entry:l}",
                marks = inout(reg) marks,
                entry = in(reg) entry.bits(),
                options(pure, nomem, nostack),
            );
        }
        marks
    }

    /// Interleaving the first half of 128 bytes with the second rotates the seven bits of each
    /// byte's index. Four such rounds bring the lane's three bits to the top.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn transpose(columns: &Columns) -> Tile {
        let mut rows = Tile::EMPTY;
        for (part, columns) in columns.as_chunks::<32>().0.iter().enumerate() {
            let mut vectors: [__m256i; LANES] = std::array::from_fn(|index| {
                let half = |first: usize| columns[first + 2 * index..][..2].as_ptr().cast();
                // SAFETY: two columns are 16 bytes.
                unsafe { _mm256_loadu2_m128i(half(16), half(0)) }
            });
            for _ in 0..4 {
                vectors = std::array::from_fn(|index| {
                    let (a, b) = (vectors[index / 2], vectors[index / 2 + LANES / 2]);
                    if index % 2 == 0 {
                        _mm256_unpacklo_epi8(a, b)
                    } else {
                        _mm256_unpackhi_epi8(a, b)
                    }
                });
            }
            for (row, vector) in rows.0.iter_mut().zip(vectors) {
                // SAFETY: the slice is 32 bytes.
                unsafe { _mm256_storeu_si256(row[32 * part..][..32].as_mut_ptr().cast(), vector) };
            }
        }
        rows
    }
}
