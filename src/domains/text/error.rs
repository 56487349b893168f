//! What is wrong with an input, and where.

use std::fmt::{self, Display};

/// The sort of fault that a [`ParseError`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The input is not text in a known encoding.
    Encoding,
    /// The input passes a size limit of its format.
    TooLarge,
    /// Something that the format needs is not there.
    Missing,
    /// Something is there that the format has no place for.
    Unexpected,
    /// A number is outside its range.
    OutOfRange,
    /// Something that must be unique is repeated.
    Duplicate,
    /// Two parts of the input disagree, as rows of different lengths do.
    Inconsistent,
    /// The input can be read in more than one way.
    Ambiguous,
}

/// Why text or values do not make an instance: where, what was expected, and what was found.
///
/// It prints as ``line 2, column 5: expected a tile, found `x` ``.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}expected {expected}, found {found}")]
pub struct ParseError {
    kind: ParseErrorKind,
    place: Place,
    expected: Box<str>,
    found: Box<str>,
}

impl ParseError {
    /// The sort of fault.
    #[must_use]
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }

    /// The line of the fault, from 1, unless it lies in no one place.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.place.0.map(|(line, _)| line)
    }

    /// The column of the fault in characters, from 1, unless it lies in no one place.
    #[must_use]
    pub fn column(&self) -> Option<usize> {
        self.place.0.map(|(_, column)| column)
    }

    /// What the format asks for, in words.
    #[must_use]
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// What the input has instead, in words or as a quotation.
    #[must_use]
    pub fn found(&self) -> &str {
        &self.found
    }

    /// An error without a place; [`Span::locate`](super::Span::locate) gives it one.
    pub(in crate::domains) fn new(
        kind: ParseErrorKind,
        expected: impl Display,
        found: impl Display,
    ) -> Self {
        let (expected, found) = (expected.to_string().into(), found.to_string().into());
        Self { kind, place: Place(None), expected, found }
    }

    pub(super) fn at(self, line: usize, column: usize) -> Self {
        Self { place: Place(Some((line, column))), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place(Option<(usize, usize)>);

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |(line, column)| write!(f, "line {line}, column {column}: "))
    }
}

/// A piece of input as it goes into a message: short, and without control characters.
pub(in crate::domains) fn quote(text: &str) -> String {
    const SHOWN: usize = 40;
    if text.is_empty() {
        return "nothing".to_owned();
    }
    let mut quoted = String::from('`');
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == SHOWN => return quoted + "...`",
            _ if character.is_control() => quoted.extend(character.escape_default()),
            _ => quoted.push(character),
        }
    }
    quoted + "`"
}
