//! Offsets as JavaScript counts them.

/// Converts between the offsets of one text in bytes and in UTF-16 units.
pub struct Utf16 {
    /// How many units begin before each byte, and before the end. ASCII needs no table.
    units_before: Option<Vec<u32>>,
    length: usize,
}

impl Utf16 {
    /// For the text of these bytes, which is UTF-8.
    pub fn new(bytes: &[u8]) -> Self {
        let count = || {
            let mut units = 0;
            let after = bytes.iter().map(|&byte| {
                units += u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0);
                units
            });
            [0].into_iter().chain(after).collect()
        };
        Utf16 { units_before: (!bytes.is_ascii()).then(count), length: bytes.len() }
    }

    /// An offset inside a character, as a lexer over bytes may give, is that character's end.
    pub fn units(&self, offset: usize) -> u32 {
        let offset = offset.min(self.length);
        self.units_before.as_ref().map_or(offset as u32, |table| table[offset])
    }

    /// An offset inside a character is that character's start.
    pub fn bytes(&self, units: u32) -> usize {
        match &self.units_before {
            Some(table) => table.partition_point(|&before| before <= units) - 1,
            None => self.length.min(units as usize),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_convert_as_by_counting() {
        for text in ["", "plain", "aé€😀z😀"] {
            let offsets = Utf16::new(text.as_bytes());
            for offset in (0..=text.len()).filter(|&it| text.is_char_boundary(it)) {
                let units = text[..offset].encode_utf16().count() as u32;
                assert_eq!((offsets.units(offset), offsets.bytes(units)), (units, offset));
            }
            assert_eq!(offsets.bytes(u32::MAX), text.len());
        }
        assert_eq!(Utf16::new("a😀".as_bytes()).bytes(2), 1);
    }
}
