//! The macros that keep generated code short.
//!
//! They expand among the grammar's own names, so they spell every path in full.

/// Brings in the Rust that [`build`](crate::build) generated for the grammar with this file name.
///
/// ```ignore
/// mod calculator {
///     muskox::include_grammar!("calculator.mox");
/// }
/// ```
#[macro_export]
macro_rules! include_grammar {
    ($file_name:literal) => {
        ::core::include!(::core::concat!(
            ::core::env!("OUT_DIR", "this crate needs a `build.rs` that calls `muskox::build`"),
            "/",
            $file_name,
            ".rs"
        ));
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __kinds {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident: $id:ty { $($(#[$doc:meta])* $variant:ident = $number:literal,)* }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u16)]
        pub enum $name { $($(#[$doc])* $variant = $number,)* }

        impl $crate::Kind for $name {
            type Id = $id;

            const ALL: &'static [Self] = &[$($name::$variant),*];

            #[inline]
            fn from_id(id: $id) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(match id.0 {
                    $($number => $name::$variant,)*
                    _ => return ::core::option::Option::None,
                })
            }
        }

        impl ::core::convert::From<$name> for $id {
            #[inline]
            fn from(kind: $name) -> Self {
                Self(kind as u16)
            }
        }

        impl ::core::cmp::PartialEq<$name> for $id {
            #[inline]
            fn eq(&self, kind: &$name) -> bool {
                self.0 == *kind as u16
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __node {
    ($(#[$attribute:meta])* pub struct $name:ident<$t:lifetime> = $kind:literal;) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name<$t> {
            node: $crate::Node<$t>,
        }

        impl $crate::__private::Handle for $name<'_> {
            const KIND: u16 = $kind;
        }

        $crate::__typed_node! {
            $name<$t>,
            |this| &this.node,
            |node| if node.kind().0 == $kind { $name { node } } else {
                return ::core::option::Option::None;
            },
            #[inline]
            fn __wrap(node: $crate::Node<$t>) -> Self {
                $name { node }
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __choice {
    ($(#[$attribute:meta])* pub enum $name:ident<$t:lifetime> { $($variant:ident($node:ty),)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $name<$t> {$(
            #[doc = concat!("The node `", stringify!($variant), "`.")]
            $variant($node),
        )*}

        $crate::__typed_node! {
            $name<$t>,
            |this| match this { $($name::$variant(inner) => &inner.node,)* },
            |node| match node.kind().0 {
                $(<$variant<'static> as $crate::__private::Handle>::KIND => {
                    $name::$variant($variant { node })
                })*
                _ => return ::core::option::Option::None,
            },
        }

        $(impl<$t> ::core::convert::From<$node> for $name<$t> {
            #[inline]
            fn from(node: $node) -> Self {
                $name::$variant(node)
            }
        })*
    };
}

/// What a node and a choice have in common.
#[doc(hidden)]
#[macro_export]
macro_rules! __typed_node {
    (
        $name:ident<$t:lifetime>,
        |$this:ident| $untyped:expr,
        |$node:ident| $typed:expr,
        $($method:item)*
    ) => {
        impl<$t> $crate::TypedNode<$t> for $name<$t> {
            type In<'u> = $name<'u>;

            #[inline]
            fn __language() -> &'static $crate::Language {
                language()
            }

            #[inline]
            fn __by_kind($node: $crate::Node<$t>) -> ::core::option::Option<Self> {
                ::core::option::Option::Some($typed)
            }

            $($method)*
        }

        impl<$t> ::core::ops::Deref for $name<$t> {
            type Target = $crate::Node<$t>;

            #[inline]
            fn deref(&self) -> &$crate::Node<$t> {
                let $this = self;
                $untyped
            }
        }

        impl<$t> ::core::convert::From<$name<$t>> for $crate::Node<$t> {
            #[inline]
            fn from(typed: $name<$t>) -> Self {
                *typed
            }
        }

        impl<$t> ::core::convert::From<$name<$t>> for $crate::Element<$t> {
            #[inline]
            fn from(typed: $name<$t>) -> Self {
                $crate::Element::Node(*typed)
            }
        }

        impl ::core::convert::From<$name<'_>> for $crate::Span {
            #[inline]
            fn from(typed: $name<'_>) -> Self {
                (*typed).span()
            }
        }

        impl ::core::convert::From<$name<'_>> for $crate::Location {
            #[inline]
            fn from(typed: $name<'_>) -> Self {
                (*typed).location()
            }
        }

        impl ::core::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&**self, f)
            }
        }

        impl ::core::fmt::Display for $name<'_> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&**self, f)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __widen {
    ($narrow:ident => $wide:ident) => {
        impl<'t> ::core::convert::From<$narrow<'t>> for $wide<'t> {
            #[inline]
            fn from(narrow: $narrow<'t>) -> Self {
                <Self as $crate::TypedNode<'t>>::__wrap(*narrow)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __walk {
    ($visitor:ident, $root:ident, $token:ident; $($name:ident => $enter:ident, $leave:ident;)*) => {
        $crate::__private::walk(language(), $root.into(), |event| match event {
            $crate::Event::Enter(node) => match node.kind().0 {
                $(<$name<'static> as $crate::__private::Handle>::KIND => {
                    $visitor.$enter($name { node })
                })*
                _ => $crate::Flow::Continue,
            },
            $crate::Event::Token(token) => $visitor.$token($crate::__private::token(token)),
            $crate::Event::Leave(node) => {
                match node.kind().0 {
                    $(<$name<'static> as $crate::__private::Handle>::KIND => {
                        $visitor.$leave($name { node })
                    })*
                    _ => {}
                }
                $crate::Flow::Continue
            }
        })
    };
}

/// Its items, which rustfmt then leaves as they are.
#[doc(hidden)]
#[macro_export]
macro_rules! __verbatim {
    ($($code:tt)*) => { $($code)* };
}
