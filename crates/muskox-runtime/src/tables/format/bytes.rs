//! Plain values as bytes, alike in every format.
//!
//! Integers are LEB128, and a list or a string is its length and its items. This is not serde so
//! that a checked-in parser builds with no procedural macro.

use crate::tables::error::LoadError;

/// A value that has a form in bytes.
pub(super) trait Stored: Sized {
    fn write(&self, bytes: &mut Vec<u8>);
    fn read(reader: &mut Reader<'_>) -> Option<Self>;
}

pub(super) struct Reader<'b> {
    rest: &'b [u8],
    /// Format 1 has only the variants that it was released with.
    pub is_format_1: bool,
    /// The enum and the tag at which reading stopped, if it stopped at a tag.
    pub unknown_variant: Option<(&'static str, u8)>,
}

impl<'b> Reader<'b> {
    pub fn new(bytes: &'b [u8]) -> Self {
        Reader { rest: bytes, is_format_1: false, unknown_variant: None }
    }

    #[inline]
    pub fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    /// A length, and then that many bytes.
    pub fn counted(&mut self) -> Option<&'b [u8]> {
        let length = u32::read(self)? as usize;
        self.rest.split_off(..length)
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Reads a value that takes all the bytes that are left.
    pub fn finish<T: Stored>(mut self) -> Result<T, LoadError> {
        let value = T::read(&mut self).filter(|_| self.is_at_end());
        value.ok_or_else(|| match self.unknown_variant {
            Some((name, tag)) if !self.is_format_1 => {
                LoadError::UnknownPart(format!("variant {tag} of `{name}`"))
            }
            _ => undecodable(),
        })
    }
}

pub(super) fn undecodable() -> LoadError {
    LoadError::Damaged("the bytes do not decode".to_owned())
}

/// Writes what [`Reader::counted`] reads.
pub(super) fn write_counted(content: &[u8], bytes: &mut Vec<u8>) {
    (content.len() as u32).write(bytes);
    bytes.extend_from_slice(content);
}

impl Stored for u32 {
    fn write(&self, bytes: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }

    #[inline]
    fn read(reader: &mut Reader<'_>) -> Option<u32> {
        let mut value = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = reader.byte()?;
            value |= u32::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Some(value);
            }
        }
        None
    }
}

macro_rules! stored_as_u32 {
    ($($small:ty),*) => {$(
        impl Stored for $small {
            fn write(&self, bytes: &mut Vec<u8>) {
                u32::from(*self).write(bytes);
            }

            #[inline]
            fn read(reader: &mut Reader<'_>) -> Option<Self> {
                u32::read(reader)?.try_into().ok()
            }
        }
    )*};
}

stored_as_u32!(u8, u16);

impl Stored for bool {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(u8::from(*self));
    }

    fn read(reader: &mut Reader<'_>) -> Option<bool> {
        Some(reader.byte()? != 0)
    }
}

impl Stored for String {
    fn write(&self, bytes: &mut Vec<u8>) {
        write_counted(self.as_bytes(), bytes);
    }

    fn read(reader: &mut Reader<'_>) -> Option<String> {
        String::from_utf8(reader.counted()?.to_vec()).ok()
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        (self.len() as u32).write(bytes);
        self.iter().for_each(|item| item.write(bytes));
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let length = u32::read(reader)? as usize;
        // Every item takes a byte, so a damaged length cannot ask for much memory.
        let mut items = Vec::with_capacity(length.min(reader.rest.len()));
        for _ in 0..length {
            items.push(T::read(reader)?);
        }
        Some(items)
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.is_some().write(bytes);
        self.iter().for_each(|item| item.write(bytes));
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        Some(if bool::read(reader)? { Some(T::read(reader)?) } else { None })
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.0.write(bytes);
        self.1.write(bytes);
    }

    #[inline(always)]
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        Some((A::read(reader)?, B::read(reader)?))
    }
}
