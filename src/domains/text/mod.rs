//! The one reader behind every parser: bytes become [`Text`], then [`Lines`], then [`Span`]s.
//!
//! A span knows its place in the input, so any of them can become a [`ParseError`].

mod error;
mod lines;
mod span;
mod title;

use std::{borrow::Cow, char::REPLACEMENT_CHARACTER};

pub(super) use error::quote;
pub use error::{ParseError, ParseErrorKind};
pub(super) use lines::{Comments, Lines};
pub(super) use span::{Span, is_space};
pub use title::Title;
pub(super) use title::{begins_with_number, first_value, is_letter, is_mostly_words, is_size};

/// Input that has been decoded.
#[derive(Clone, Debug)]
pub(super) struct Text<'a>(Cow<'a, str>);

impl<'a> Text<'a> {
    /// Decodes at most `max_bytes` of UTF-8, or of UTF-16 with a byte-order mark.
    ///
    /// The letters of a legacy code page become U+FFFD. All data is ASCII, so that character is
    /// passed over in a title or a comment, and refused anywhere else.
    #[cfg(any(
        feature = "matrix",
        feature = "maze",
        feature = "npuzzle",
        feature = "pitchers",
        feature = "soldiers"
    ))]
    pub fn decode(bytes: &'a [u8], max_bytes: usize) -> Result<Self, ParseError> {
        use encoding_rs::UTF_8;

        if bytes.len() > max_bytes {
            let expected = format!("at most {max_bytes} bytes of input");
            return Err(ParseError::new(ParseErrorKind::TooLarge, expected, "more"));
        }
        let (text, encoding, is_malformed) = UTF_8.decode(bytes);
        let not_text = |found| {
            let expected = "text in UTF-8, or in UTF-16 with a byte-order mark";
            Err(ParseError::new(ParseErrorKind::Encoding, expected, found))
        };
        if text.contains('\0') {
            not_text("a zero byte")
        } else if !is_malformed {
            Ok(Self(text))
        } else if encoding == UTF_8 {
            Ok(Self(restore_non_breaking_spaces(&text, bytes).into()))
        } else {
            not_text("broken UTF-16")
        }
    }

    /// The lines that hold something, trimmed and without their comments.
    pub fn lines(&self, comments: Comments) -> Lines<'_> {
        Lines::new(&self.0, comments)
    }

    /// The lines of a format made of numbers: both kinds of comment, and a title, are left out.
    pub fn data(&self) -> Lines<'_> {
        self.lines(Comments::SlashesAndHash)
            .without_title(|line, below| !begins_with_number(line) && is_mostly_words(line, below))
    }
}

/// Puts a space for each U+FFFD of `text` that stands for the byte A0, a legacy code page's
/// non-breaking space. To pass over every U+FFFD instead would read `2½` as 2 and `–4` as 4.
fn restore_non_breaking_spaces(text: &str, bytes: &[u8]) -> String {
    let mut replaced = bytes.utf8_chunks().flat_map(|chunk| {
        chunk.valid().matches(REPLACEMENT_CHARACTER).map(str::as_bytes).chain([chunk.invalid()])
    });
    let restore = |character| match character {
        REPLACEMENT_CHARACTER if replaced.next() == Some(&[0xA0]) => ' ',
        _ => character,
    };
    text.chars().map(restore).collect()
}

/// Gives a type `parse_with_title`, `FromStr`, and `serde` through its text, so that loading
/// validates. The type has `Display`, `parse`, and `read(&[u8])`, which also returns the title.
macro_rules! text_form {
    ($type:ty) => {
        impl $type {
            /// As [`parse`](Self::parse), with the [`Title`](crate::domains::Title) that it skipped.
            /// That type has an example.
            ///
            /// # Errors
            ///
            /// As for [`parse`](Self::parse).
            pub fn parse_with_title(
                input: impl AsRef<[u8]>,
            ) -> ::std::result::Result<
                (Self, Option<$crate::domains::Title>),
                $crate::domains::ParseError,
            > {
                Self::read(input.as_ref())
            }
        }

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
