//! `Debug` for the public types that hold the user's closures, so that users can derive theirs.

/// Prints only the type's name. Its type parameters follow `for`.
#[doc(hidden)]
#[macro_export]
macro_rules! opaque_debug {
    ($name:ident<$($argument:tt),*> $(for $($parameter:ident),*)?) => {
        impl$(<$($parameter),*>)? ::core::fmt::Debug for $name<$($argument),*> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}
