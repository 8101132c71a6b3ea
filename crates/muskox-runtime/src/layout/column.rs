//! Measures indentation.

use crate::source::BYTE_ORDER_MARK;

const TAB_STOP: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Column {
    pub width: usize,
    /// The width if a tab were one column.
    pub characters: usize,
}

/// How many columns some indentation takes.
pub(crate) fn width_of(indentation: &[u8]) -> usize {
    let mut column = Column::default();
    column.advance(indentation);
    column.width
}

impl Column {
    /// The column at the end of `text`, if a line break from `start` on is followed by a few spaces
    /// and nothing else. That is found with no loop, whose end would be mispredicted.
    #[inline]
    pub fn after_spaces(text: &[u8], start: usize) -> Option<Column> {
        let count = |bytes: &[u8; 16]| {
            let others = u128::from_le_bytes(*bytes) ^ u128::from_le_bytes([b' '; 16]);
            others.leading_zeros() as usize / 8
        };
        let [far, near] = text.last_chunk::<32>()?.as_chunks().0 else { return None };
        let width = count(near) + count(near) / 16 * count(far);
        let line_break = text.len().checked_sub(width + 1).filter(|&at| at >= start)?;
        (text[line_break] == b'\n').then_some(Column { width, characters: width })
    }

    /// Passes over `text`, and says whether it holds a line break.
    #[inline]
    pub fn pass(&mut self, text: &[u8]) -> bool {
        let last_break = text.iter().rposition(|&byte| byte == b'\n');
        if last_break.is_some() {
            *self = Column::default();
        }
        self.advance(&text[last_break.map_or(0, |index| index + 1)..]);
        last_break.is_some()
    }

    #[inline]
    fn advance(&mut self, text: &[u8]) {
        for &byte in text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text) {
            match byte {
                b'\t' => {
                    self.width = (self.width + 1).next_multiple_of(TAB_STOP);
                    self.characters += 1;
                }
                b'\x0C' => *self = Column::default(),
                b'\r' | 0x80..=0xBF => {}
                _ => {
                    self.width += 1;
                    self.characters += 1;
                }
            }
        }
    }
}
