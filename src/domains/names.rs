//! Enums that are written and read by name: heuristics, strategies, directions.

use super::text::{ParseError, ParseErrorKind};

/// Gives a fieldless `Copy` enum `ALL`, `name`, `Display`, and `FromStr` in any letter case.
///
/// It is called as `named!(Goal { BlankLast => "blank-last", BlankFirst => "blank-first" })`.
macro_rules! named {
    ($type:ty { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            /// Every value.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name that `Display` prints and `FromStr` reads, in any letter case.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl ::std::fmt::Display for $type {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl ::std::str::FromStr for $type {
            type Err = $crate::domains::ParseError;

            fn from_str(name: &str) -> ::std::result::Result<Self, Self::Err> {
                $crate::domains::names::find(name, Self::ALL.iter().copied(), Self::name)
            }
        }
    };
}

pub(super) use named;

/// The one of `values` that has this `name`, whatever its letter case and whether it has `-` or `_`.
pub(super) fn find<T: Copy>(
    name: &str,
    values: impl Iterator<Item = T> + Clone,
    name_of: fn(T) -> &'static str,
) -> Result<T, ParseError> {
    let wanted = name.trim().replace('_', "-");
    values.clone().find(|&value| name_of(value).eq_ignore_ascii_case(&wanted)).ok_or_else(|| {
        let expected = format!("one of {}", values.map(name_of).collect::<Vec<_>>().join(", "));
        ParseError::new(ParseErrorKind::Unexpected, expected, super::text::quote(name))
    })
}
