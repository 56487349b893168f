//! A piece of a line that knows where it is.

use std::{
    fmt::Display,
    iter,
    ops::{Range, RangeInclusive},
    str::FromStr,
};

use super::{ParseError, ParseErrorKind, quote};

/// White space, and the invisible marks that editors and web pages leave behind: a zero-width
/// space, a stray byte-order mark, and the end-of-file mark of DOS.
pub(in crate::domains) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}' | '\u{1A}')
}

pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';') || is_space(character)
}

/// A line, or a part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::domains) struct Span<'a> {
    whole_line: &'a str,
    line: usize,
    start: usize,
    end: usize,
}

impl<'a> Span<'a> {
    pub(super) fn new(whole_line: &'a str, line: usize) -> Self {
        Self { whole_line, line, start: 0, end: whole_line.len() }
    }

    pub fn as_str(self) -> &'a str {
        &self.whole_line[self.start..self.end]
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The number of its line, from 1.
    pub fn line(self) -> usize {
        self.line
    }

    /// The screen columns that it covers, from 0, with a tab stop every eight.
    pub fn columns(self) -> Range<usize> {
        let advance = |column: usize, character| match character {
            '\t' => (column + 1).next_multiple_of(8),
            _ => column + 1,
        };
        let first = self.whole_line[..self.start].chars().fold(0, advance);
        first..self.as_str().chars().fold(first, advance)
    }

    /// The part at the given byte offsets of [`as_str`](Self::as_str).
    pub fn slice(self, bytes: Range<usize>) -> Self {
        Self { start: self.start + bytes.start, end: self.start + bytes.end, ..self }
    }

    /// The empty span just after this one: the place of something that is missing.
    pub fn end(self) -> Self {
        Self { start: self.end, ..self }
    }

    /// Its whole line up to the comment, with the spaces and tabs at both ends.
    pub fn untrimmed(self) -> Self {
        Self::new(self.whole_line, self.line)
    }

    pub fn trim(self) -> Self {
        self.trim_matches(is_space)
    }

    pub fn trim_matches(self, unwanted: impl Fn(char) -> bool) -> Self {
        let rest = self.as_str().trim_start_matches(&unwanted);
        let start = self.end - rest.len();
        Self { start, end: start + rest.trim_end_matches(&unwanted).len(), ..self }
    }

    /// Each character, with its place.
    pub fn chars(self) -> impl Iterator<Item = (char, Self)> + Clone {
        let places = self.as_str().char_indices();
        places.map(move |(at, character)| (character, self.slice(at..at + character.len_utf8())))
    }

    /// The trimmed parts between the given characters. Empty parts are kept, at both ends too.
    pub fn split(self, at: impl Fn(char) -> bool + Clone) -> impl Iterator<Item = Self> + Clone {
        let mut rest = Some(self);
        iter::from_fn(move || {
            let whole = rest?;
            let cut = whole.chars().find(|&(character, _)| at(character)).map(|(_, cut)| cut);
            rest = cut.map(|cut| Self { start: cut.end, ..whole });
            Some(Self { end: cut.map_or(whole.end, |cut| cut.start), ..whole }.trim())
        })
    }

    /// The values between spaces, tabs, commas and semicolons, without a spreadsheet's quotes.
    ///
    /// Runs of white space are one separator, and trailing separators are ignored. A comma or
    /// semicolon with no value before it gives an empty field.
    pub fn fields(self) -> impl Iterator<Item = Self> + Clone {
        let mut rest = self.without_trailing_separators().trim();
        iter::from_fn(move || {
            if rest.is_empty() {
                return None;
            }
            let text = rest.as_str();
            let length = text.find(is_separator).unwrap_or(text.len());
            let field = rest.slice(0..length).unquoted();
            let after = text[length..].trim_start_matches(is_space);
            let after = after.strip_prefix([',', ';']).unwrap_or(after);
            rest.start = rest.end - after.trim_start_matches(is_space).len();
            Some(field)
        })
    }

    fn unquoted(self) -> Self {
        match self.as_str().as_bytes() {
            [b'"', inside @ .., b'"'] => self.slice(1..1 + inside.len()),
            _ => self,
        }
    }

    /// Without the commas, semicolons and white space at its end.
    pub fn without_trailing_separators(self) -> Self {
        self.slice(0..self.as_str().trim_end_matches(is_separator).len())
    }

    /// Reads a whole number in `range`; `what` names it, as in "a capacity".
    ///
    /// Spreadsheets write 7 as `7.0` or `7.00`, which is accepted. `7.000` may mean 7000, and is not.
    pub fn number<T>(self, what: impl Display, range: RangeInclusive<T>) -> Result<T, ParseError>
    where
        T: FromStr + PartialOrd + Display,
    {
        let text = self.as_str();
        let whole = text.strip_suffix(".0").or_else(|| text.strip_suffix(".00")).unwrap_or(text);
        whole.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole);
            let expected =
                format!("{what} (a whole number from {} to {})", range.start(), range.end());
            if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
                self.error(ParseErrorKind::OutOfRange, expected)
            } else {
                self.unexpected(expected)
            }
        })
    }

    /// Its text as it goes into a message.
    pub fn quoted(self) -> String {
        quote(self.as_str())
    }

    /// The error that this text is not the `expected` thing, or that nothing is here at all.
    pub fn unexpected(self, expected: impl Display) -> ParseError {
        let kind =
            if self.is_empty() { ParseErrorKind::Missing } else { ParseErrorKind::Unexpected };
        self.error(kind, expected)
    }

    /// An error here that quotes this text as what was found.
    pub fn error(self, kind: ParseErrorKind, expected: impl Display) -> ParseError {
        self.locate(ParseError::new(kind, expected, self.quoted()))
    }

    /// Places `error` here.
    pub fn locate(self, error: ParseError) -> ParseError {
        error.at(self.line, self.whole_line[..self.start].chars().count() + 1)
    }
}
