//! The title line, and how it is told from a first row that has a slip or a remark in it.
//!
//! Skipping a row would change the answer, so a line that may be data is never a title.

use std::{char::REPLACEMENT_CHARACTER, fmt};

use super::{Span, quote};

/// A line above the data that a parser skipped. Each instance's `parse_with_title` returns it.
///
/// It prints as a note for the user, shortened and without control characters.
///
/// ```
/// # #[cfg(feature = "maze")] {
/// use heurist::domains::maze::Maze;
///
/// let (maze, title) = Maze::parse_with_title("Level 1\n0 1\n0 0")?;
/// assert_eq!(maze, Maze::parse("0 1\n0 0")?);
/// let title = title.unwrap();
/// assert_eq!((title.line(), title.text()), (1, "Level 1"));
/// assert_eq!(title.to_string(), "line 1, `Level 1`, was read as a title");
/// # }
/// # Ok::<(), heurist::domains::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Title {
    line: usize,
    text: Box<str>,
}

impl Title {
    pub(super) fn new(line: Span<'_>) -> Self {
        Self { line: line.line(), text: line.without_trailing_separators().as_str().into() }
    }

    /// The number of its line, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }

    /// Its text, trimmed and without a comment. Bytes that could not be decoded are U+FFFD.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, {}, was read as a title", self.line, quote(&self.text))
    }
}

/// The first field of `line` that holds something, without the quote or bracket that opens it.
pub(in crate::domains) fn first_value(line: Span<'_>) -> &str {
    let is_opening = |character| "\"'“([+".contains(character);
    let mut values = line.fields().map(|field| field.as_str().trim_start_matches(is_opening));
    values.find(|value| !value.is_empty()).unwrap_or_default()
}

/// Whether `line` begins as a row of numbers does. `8-puzzle`, `3x3` and `1st try` do not.
pub(in crate::domains) fn begins_with_number(line: Span<'_>) -> bool {
    let value = first_value(line);
    // `f64` also reads words such as `Infinity`.
    value.parse::<f64>().is_ok() && value.contains(|character: char| character.is_ascii_digit())
}

/// Whether `line` reads as words, and not as a row like the one `below` with slips in it.
pub(in crate::domains) fn is_mostly_words(line: Span<'_>, below: Span<'_>) -> bool {
    let (mut numbers, mut letters, mut has_word) = (0, 0, false);
    for field in line.fields().map(Span::as_str) {
        match letters_of_word(field) {
            0 => numbers += usize::from(field.contains(looks_like_digit)),
            count => (letters, has_word) = (letters + count, has_word || field.len() > 1),
        }
    }
    let holds_a_row = numbers > 2 && numbers == below.fields().count();
    letters > numbers && (has_word || numbers == 0) && !holds_a_row
}

/// How many letters `field` counts for; none if it is rather a number.
fn letters_of_word(field: &str) -> usize {
    // With no digit but 0 and 1, it may be a row of a maze with a slip in it.
    if is_size(field) && field.contains(|digit| matches!(digit, '2'..='9')) {
        return field.len();
    }
    let letters = field.chars().filter(|&character| is_letter(character)).count();
    let digits = field.bytes().filter(u8::is_ascii_digit).count();
    let is_word = letters > digits || (letters == digits && field.starts_with(is_letter));
    if is_word && !field.chars().all(looks_like_digit) { letters } else { 0 }
}

/// Whether `field` is like `3x3`.
pub(in crate::domains) fn is_size(field: &str) -> bool {
    let is_side = |side: &str| side.parse::<u16>().is_ok();
    // A legacy code page's `×` has become U+FFFD.
    let sides = field.split_once(['x', 'X', '×', REPLACEMENT_CHARACTER]);
    sides.is_some_and(|(rows, columns)| is_side(rows) && is_side(columns))
}

/// Whether `character` is a letter, or may have been one in a legacy code page.
pub(in crate::domains) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == REPLACEMENT_CHARACTER
}

fn looks_like_digit(character: char) -> bool {
    matches!(character, '0'..='9' | 'O' | 'o' | 'I' | 'l')
}
