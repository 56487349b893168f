//! The one reader behind every parser: bytes become [`Text`], then [`Lines`], then [`Span`]s.
//!
//! A span knows its place in the input, so any of them can become a [`ParseError`].

mod error;
mod lines;
mod span;
mod title;

use std::borrow::Cow;

pub(super) use error::quote;
pub use error::{ParseError, ParseErrorKind};
pub(super) use lines::{Comments, Lines};
pub(super) use span::{Span, is_space};

/// Input that has been decoded.
#[derive(Clone, Debug)]
pub(super) struct Text<'a>(Cow<'a, str>);

impl<'a> Text<'a> {
    /// Decodes at most `max_bytes` of UTF-8, or of UTF-16 with a byte-order mark.
    ///
    /// Other bytes are taken as Latin-1. That guesses nothing, since all data is ASCII: it lets the
    /// titles, comments and non-breaking spaces of a legacy code page through.
    pub fn decode(bytes: &'a [u8], max_bytes: usize) -> Result<Self, ParseError> {
        if bytes.len() > max_bytes {
            let expected = format!("at most {max_bytes} bytes of input");
            return Err(ParseError::new(ParseErrorKind::TooLarge, expected, "more"));
        }
        let text = match bytes {
            [0xFF, 0xFE, units @ ..] => utf16(units, u16::from_le_bytes)?.into(),
            [0xFE, 0xFF, units @ ..] => utf16(units, u16::from_be_bytes)?.into(),
            [0xEF, 0xBB, 0xBF, rest @ ..] | rest => match str::from_utf8(rest) {
                Ok(text) => Cow::Borrowed(text),
                Err(_) => rest.iter().copied().map(char::from).collect(),
            },
        };
        if text.contains('\0') {
            let expected = "text in UTF-8, or in UTF-16 with a byte-order mark";
            return Err(ParseError::new(ParseErrorKind::Encoding, expected, "a zero byte"));
        }
        Ok(Self(text))
    }

    /// The lines that hold something, trimmed and without their comments.
    pub fn lines(&self, comments: Comments) -> Lines<'_> {
        Lines::new(&self.0, comments)
    }

    /// The lines of a format made of numbers: both kinds of comment, and a title, are left out.
    pub fn data(&self) -> Lines<'_> {
        self.lines(Comments::SlashesAndHash).without_title(title::is_title)
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ParseError> {
    let broken = |found| ParseError::new(ParseErrorKind::Encoding, "UTF-16 text", found);
    let (pairs, []) = bytes.as_chunks() else {
        return Err(broken("an odd number of bytes"));
    };
    let text: Result<_, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.map_err(|_| broken("half of a surrogate pair"))
}

/// Gives a type with `parse` and `Display` its `FromStr`, and `serde` through the same text, so
/// that loading validates.
macro_rules! text_form {
    ($type:ty) => {
        impl ::std::str::FromStr for $type {
            type Err = $crate::domains::ParseError;

            fn from_str(text: &str) -> ::std::result::Result<Self, Self::Err> {
                Self::parse(text)
            }
        }

        #[cfg(feature = "serde")]
        impl ::serde::Serialize for $type {
            fn serialize<S: ::serde::Serializer>(
                &self,
                serializer: S,
            ) -> ::std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> ::serde::Deserialize<'de> for $type {
            fn deserialize<D: ::serde::Deserializer<'de>>(
                deserializer: D,
            ) -> ::std::result::Result<Self, D::Error> {
                let text = <String as ::serde::Deserialize>::deserialize(deserializer)?;
                Self::parse(text).map_err(::serde::de::Error::custom)
            }
        }
    };
}

pub(super) use text_form;
