//! The text formats of the 9th DIMACS challenge: a graph, and pairs of its nodes.

use std::{fmt::Display, ops::RangeInclusive};

pub const MAX_BYTES: usize = 2_000_000_000;
const MAX_NODES: u32 = 100_000_000;

/// A road, as its two ends and its length.
pub type Road = (u32, u32, u32);

/// What a `.gr` file holds.
pub struct Graph {
    pub nodes: RangeInclusive<u32>,
    pub roads: Vec<Road>,
    /// A note on the first line, if it was skipped as a title.
    pub title: Option<String>,
}

/// Reads `a FROM TO LENGTH` lines. Under a line `p sp NODES ARCS` the nodes are numbered from 1, and
/// without one from 0.
pub fn parse_graph(bytes: &[u8]) -> Result<Graph, String> {
    let text = decode(bytes)?;
    let mut lines = lines(&text).peekable();
    let title = lines.next_if(Line::is_title).map(|line| line.title_note());
    let header = lines.next_if(|line| line.is("p"));
    let nodes = match &header {
        Some(line) => {
            line.expect(4, "`p sp NODES ARCS`")?;
            if !line.fields[1].eq_ignore_ascii_case("sp") {
                return Err(line.error(1, "`sp`"));
            }
            1..=line.number(2, "the number of nodes", 1..=MAX_NODES)?
        }
        None => 0..=MAX_NODES,
    };

    let mut roads = Vec::new();
    for line in lines {
        if !line.is("a") {
            return Err(line.error(0, "`a` for an arc or `c` for a comment"));
        }
        line.expect(4, "`a FROM TO LENGTH`")?;
        let end = |field| line.number(field, "a node", nodes.clone());
        roads.push((end(1)?, end(2)?, line.number(3, "a length", 0..=u32::MAX)?));
    }

    let Some(header) = header else {
        let last = roads.iter().map(|&(from, to, _)| from.max(to)).max();
        let last = last.ok_or("expected a line `a FROM TO LENGTH`, found none")?;
        return Ok(Graph { nodes: 0..=last, roads, title });
    };
    if header.number(3, "the number of arcs", 0..=u32::MAX)? as usize != roads.len() {
        return Err(header.error(3, format!("the number of arcs that follow, {}", roads.len())));
    }
    Ok(Graph { nodes, roads, title })
}

/// Reads `FROM TO` or `q FROM TO` lines, and gives the note on a title too.
pub fn parse_pairs(
    bytes: &[u8],
    nodes: &RangeInclusive<u32>,
) -> Result<(Vec<[u32; 2]>, Option<String>), String> {
    let text = decode(bytes)?;
    let mut lines = lines(&text).peekable();
    let title = lines.next_if(Line::is_title).map(|line| line.title_note());
    lines.next_if(|line| line.is("p"));
    let pair = |line: Line<'_>| {
        let first = usize::from(line.is("q"));
        line.expect(first + 2, "`FROM TO`")?;
        let end = |field| line.number(field, "a node", nodes.clone());
        Ok([end(first)?, end(first + 1)?])
    };
    let pairs: Vec<_> = lines.map(pair).collect::<Result<_, String>>()?;
    if pairs.is_empty() {
        Err("expected a line `FROM TO`, found none".into())
    } else {
        Ok((pairs, title))
    }
}

fn decode(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > MAX_BYTES {
        return Err(format!("expected at most {MAX_BYTES} bytes of input, found more"));
    }
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        let expected = "text in UTF-8, or in UTF-16 with a byte-order mark";
        return Err(format!("expected {expected}, found a zero byte; is the file compressed?"));
    }
    Ok(text.replace("\r\n", "\n"))
}

/// The lines that are neither blank nor comments.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let is_separator = |c: char| c.is_whitespace() || ",;\u{FEFF}\u{1A}".contains(c);
    let all = (1..).zip(text.split(['\n', '\r'])).map(move |(number, line)| {
        let data = line.split('#').next().and_then(|data| data.split("//").next()).unwrap_or("");
        let fields = data.split(is_separator).filter(|field| !field.is_empty());
        Line { number, fields: fields.map(|field| field.trim_matches('"')).collect() }
    });
    all.filter(|line| !line.fields.is_empty() && !line.is("c"))
}

struct Line<'a> {
    number: usize,
    fields: Vec<&'a str>,
}

impl Line<'_> {
    fn is(&self, kind: &str) -> bool {
        self.fields[0].eq_ignore_ascii_case(kind)
    }

    /// A line of data begins with a number or a single letter, and a title with a word.
    fn is_title(&self) -> bool {
        let first = self.fields[0];
        first.chars().count() > 1 && first.chars().take(2).all(|letter| !letter.is_ascii_digit())
    }

    fn title_note(&self) -> String {
        format!("line {} was taken for a title and skipped", self.number)
    }

    fn expect(&self, count: usize, form: &str) -> Result<(), String> {
        if self.fields.len() == count {
            return Ok(());
        }
        let (line, found) = (self.number, self.fields.len());
        Err(format!("line {line}: expected {form}, which has {count} fields, found {found}"))
    }

    fn number(&self, field: usize, what: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
        let number = self.fields[field].parse().ok().filter(|number| range.contains(number));
        let (least, most) = range.into_inner();
        number.ok_or_else(|| {
            self.error(field, format!("{what} (a whole number from {least} to {most})"))
        })
    }

    fn error(&self, field: usize, expected: impl Display) -> String {
        let found: String = self.fields[field].escape_debug().take(40).collect();
        format!("line {}, field {}: expected {expected}, found `{found}`", self.number, field + 1)
    }
}
