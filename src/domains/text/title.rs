//! Telling a title from a first line of numbers that has a slip in it.
//!
//! A title is dropped without a word, so whatever may be data is not one.

use super::Span;

/// Whether `line` is a title for the numbers that begin with the line `below`.
pub(super) fn is_title(line: Span<'_>, below: Span<'_>) -> bool {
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
    if is_size(field) {
        return field.len();
    }
    let letters = field.chars().filter(|character| character.is_alphabetic()).count();
    let digits = field.bytes().filter(u8::is_ascii_digit).count();
    let is_word = letters > digits || (letters == digits && field.starts_with(char::is_alphabetic));
    if is_word && !field.chars().all(looks_like_digit) { letters } else { 0 }
}

/// Whether `field` is like `3x3`, and cannot be a row of zeros and ones with a slip in it.
fn is_size(field: &str) -> bool {
    field.split_once(['x', 'X', '×']).is_some_and(|(rows, columns)| {
        let is_side = |side: &str| side.parse::<u16>().is_ok();
        is_side(rows) && is_side(columns) && field.contains(|c| matches!(c, '2'..='9'))
    })
}

fn looks_like_digit(character: char) -> bool {
    matches!(character, '0'..='9' | 'O' | 'o' | 'I' | 'l')
}
