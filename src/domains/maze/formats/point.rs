//! Points as people type them.

use std::str::FromStr;

use crate::domains::{
    maze::{Grid, ParseError, Point},
    text::{Comments, Text},
};

/// Reads `1,34` or `(1, 34)`. It needs the feature `maze`.
impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        const EXPECTED: &str = "a point, as in `1,34`";
        const MAX_BYTES: usize = 256;
        let text = Text::decode(text.as_bytes(), MAX_BYTES)?;
        let mut lines = text.lines(Comments::Slashes);
        let line = lines.require(EXPECTED)?;
        lines.finish()?;
        let fields: Vec<_> = line.trim_matches(|c| "()[]".contains(c)).fields().collect();
        let [row, column] = fields[..] else { return Err(line.unexpected(EXPECTED)) };
        let range = 0..=Grid::MAX_CELLS as u32 - 1;
        Ok(Self::new(row.number("a row", range.clone())?, column.number("a column", range)?))
    }
}
