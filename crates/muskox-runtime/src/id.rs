//! Typed indexes.

/// Declares a newtype that indexes one vector.
#[doc(hidden)]
#[macro_export]
macro_rules! id {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident($integer:ty);) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        $visibility struct $name(#[doc(hidden)] pub $integer);

        #[allow(dead_code, reason = "not every id needs both directions")]
        impl $name {
            /// The id of the item at `index`.
            ///
            /// # Panics
            /// If `index` does not fit, which the index of an item always does.
            #[inline]
            $visibility const fn new(index: usize) -> Self {
                assert!(index <= <$integer>::MAX as usize, "an index is too large for its id");
                Self(index as $integer)
            }

            /// The position in the vector that this id indexes.
            #[inline]
            $visibility const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
