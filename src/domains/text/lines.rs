//! Cutting text into the lines that hold data.

use std::{fmt::Display, iter};

use super::{ParseError, ParseErrorKind, Span, Title, is_space, span::is_separator};

/// What begins a comment, which runs to the end of its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::domains) enum Comments {
    /// `//` alone, for formats in which `#` is a wall.
    Slashes,
    /// `//` and `#`.
    SlashesAndHash,
}

/// The lines that hold something. A spreadsheet's empty row, which is all separators, counts as
/// blank, and so does the fence of a Markdown block. Cloning is cheap, and is the way to look ahead.
#[derive(Clone, Debug)]
pub(in crate::domains) struct Lines<'a> {
    rest: &'a str,
    lines_read: usize,
    comments: Comments,
    title: Option<Span<'a>>,
    keeps_separators: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str, comments: Comments) -> Self {
        Self { rest: text, lines_read: 0, comments, title: None, keeps_separators: false }
    }

    /// Keeps lines of nothing but commas and semicolons, for a format in which they mean something.
    pub fn with_separator_lines(self) -> Self {
        Self { keeps_separators: true, ..self }
    }

    /// Skips the first line if `is_title` says so of it and the next. A lone line is always data,
    /// since a complaint about its content helps more than one about an empty input.
    pub fn without_title(self, is_title: impl FnOnce(Span<'a>, Span<'a>) -> bool) -> Self {
        let mut below = self.clone();
        match below.next() {
            Some(title) if below.peek().is_some_and(|next| is_title(title, next)) => {
                Self { title: Some(title), ..below }
            }
            _ => self,
        }
    }

    /// The line that was skipped as a title.
    pub fn title(&self) -> Option<Title> {
        self.title.map(Title::new)
    }

    /// The next line, without moving on.
    pub fn peek(&self) -> Option<Span<'a>> {
        self.clone().next()
    }

    /// The next line, which must be there and hold `expected`.
    pub fn require(&mut self, expected: impl Display) -> Result<Span<'a>, ParseError> {
        self.next().ok_or_else(|| self.missing(expected))
    }

    /// The error for an input that ends before `expected`. It names a skipped title, which
    /// may have been meant as data.
    pub fn missing(&self, expected: impl Display) -> ParseError {
        let mut found = "the end of the input".to_owned();
        if let Some(title) = self.title() {
            found += &format!(" ({title})");
        }
        ParseError::new(ParseErrorKind::Missing, expected, found).at(self.lines_read + 1, 1)
    }

    /// Checks that no line is left.
    pub fn finish(mut self) -> Result<(), ParseError> {
        self.next().map_or(Ok(()), |line| Err(line.unexpected("the end of the input")))
    }

    /// All the lines that are left as they stand, blank ones and comments included.
    pub fn verbatim(mut self) -> impl Iterator<Item = Span<'a>> + Clone {
        iter::from_fn(move || {
            (!self.rest.is_empty()).then(|| Span::new(self.next_raw(), self.lines_read))
        })
    }

    fn next_raw(&mut self) -> &'a str {
        let end = self.rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
        let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix("\r\n").or_else(|| rest.get(1..)).unwrap_or_default();
        self.lines_read += 1;
        line
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Span<'a>;

    fn next(&mut self) -> Option<Span<'a>> {
        while !self.rest.is_empty() {
            let mut line = before(self.next_raw(), "//");
            if self.comments == Comments::SlashesAndHash {
                line = before_hash(line);
            }
            let is_filler = if self.keeps_separators { is_space } else { is_separator };
            if !line.chars().all(is_filler) && !line.starts_with("```") {
                return Some(Span::new(line, self.lines_read).trim());
            }
        }
        None
    }
}

fn before<'a>(line: &'a str, marker: &str) -> &'a str {
    // `contains` is vectorised and `split_once` is not, which shows on maps of many megabytes.
    if line.contains(marker) { line.split(marker).next().unwrap_or(line) } else { line }
}

/// A spreadsheet's error value is no comment: taking it for one would drop data in silence.
fn before_hash(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
    let data = before(line, "#");
    if ERRORS.iter().any(|error| line[data.len()..].starts_with(error)) { line } else { data }
}
