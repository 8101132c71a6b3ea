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
