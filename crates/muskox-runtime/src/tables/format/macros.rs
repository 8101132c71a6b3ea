//! Gives a type its form in bytes and in JSON from one list of its parts, so that the two agree.

/// An id is its number.
macro_rules! ids {
    ($($name:ident),*) => {$(const _: () = {
        use crate::tables::format::bytes::{Reader, Stored};

        impl Stored for $name {
            fn write(&self, bytes: &mut Vec<u8>) {
                self.0.write(bytes);
            }

            #[inline]
            fn read(reader: &mut Reader<'_>) -> Option<Self> {
                Stored::read(reader).map(Self)
            }
        }

        #[cfg(feature = "json")]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_newtype_struct(stringify!($name), &self.0)
            }
        }

        #[cfg(feature = "json")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                // Users may have stored ids in a form of serde's that names the type.
                #[derive(serde::Deserialize)]
                struct $name<T>(T);

                $name::deserialize(from).map(|id| Self(id.0))
            }
        }
    };)*};
}

/// A record is the listed fields: in order as bytes, and by name in JSON. Any other field of the
/// struct is read as its default.
macro_rules! records {
    ($($name:ident { $($field:ident),* })*) => {$(
        #[allow(non_camel_case_types, reason = "each field's type parameter is named for it")]
        #[allow(clippy::needless_update, reason = "the struct may gain fields")]
        const _: () = {
            use crate::tables::format::bytes::{Reader, Stored};

            impl Stored for $name {
                fn write(&self, bytes: &mut Vec<u8>) {
                    $(self.$field.write(bytes);)*
                }

                fn read(reader: &mut Reader<'_>) -> Option<Self> {
                    Some(Self { $($field: Stored::read(reader)?,)* ..Self::default() })
                }
            }

            #[cfg(feature = "json")]
            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(expecting = "an object")]
            struct Json<$($field),*> { $($field: $field),* }

            #[cfg(feature = "json")]
            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    Json { $($field: &self.$field),* }.serialize(to)
                }
            }

            #[cfg(feature = "json")]
            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    let Json { $($field),* } = Json::deserialize(from)?;
                    Ok(Self { $($field,)* ..Self::default() })
                }
            }
        };
    )*};
}

/// A variant is its tag and its fields. In JSON the tag is its name, under the key `type`.
macro_rules! variants {
    ($($name:ident (format 1 has $count:literal) {
        $($tag:literal $variant:ident $({ $($field:ident: $type:ty),* $(,)? })?,)*
    })*) => {$(const _: () = {
        use crate::tables::format::bytes::{Reader, Stored};

        impl Stored for $name {
            fn write(&self, bytes: &mut Vec<u8>) {
                match self {$(
                    Self::$variant $({ $($field),* })? => {
                        bytes.push($tag);
                        $($($field.write(bytes);)*)?
                    }
                )*}
            }

            #[inline]
            fn read(reader: &mut Reader<'_>) -> Option<Self> {
                match reader.byte()? {
                    $($tag if (0..$count).contains(&$tag) || !reader.is_format_1 => {
                        Some(Self::$variant $({ $($field: Stored::read(reader)?),* })?)
                    })*
                    tag => {
                        reader.unknown_variant = Some((stringify!($name), tag));
                        None
                    }
                }
            }
        }

        #[cfg(feature = "json")]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(tag = "type", rename_all = "snake_case", expecting = "an object with a `type`")]
        enum Json { $($variant $({ $($field: $type),* })?),* }

        #[cfg(feature = "json")]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let json = match self.clone() {
                    $(Self::$variant $({ $($field),* })? => Json::$variant $({ $($field),* })?,)*
                };
                json.serialize(to)
            }
        }

        #[cfg(feature = "json")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Ok(match Json::deserialize(from)? {
                    $(Json::$variant $({ $($field),* })? => Self::$variant $({ $($field),* })?,)*
                })
            }
        }
    };)*};
}

pub(super) use {ids, records, variants};
