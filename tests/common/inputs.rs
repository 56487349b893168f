//! Inputs for the parsers: a clean text saved in other ways, and a clean text damaged.

use proptest::{collection::vec, prelude::*, sample::Index};

/// `clean` as editors and shells save it, each with a name. All must parse as `clean` does.
pub fn saved_otherwise(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let clean = format!("{}\n", clean.trim_end());
    let line_ends = |end: &str| clean.replace('\n', end).into_bytes();
    let marked = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    vec![
        ("CRLF", line_ends("\r\n")),
        ("CR", line_ends("\r")),
        ("no final newline", clean.trim_end().into()),
        ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("UTF-8 with a mark", marked.into()),
        ("blank lines", [b"\n \n", &line_ends("\n\t\n")[..]].concat()),
        ("trailing spaces", line_ends(" \u{A0} \n")),
        ("trailing semicolons", line_ends(";\n")),
        ("a size as the title", format!("3x3\n{clean}").into()),
        ("a label as the title", format!("P1\n{clean}").into()),
        ("non-breaking spaces", clean.replace(' ', "\u{A0}").into()),
        ("comments", [b"// saved by hand\n", &line_ends(" // 1, 2\n")[..]].concat()),
        ("a title", format!("My second try, 2024\n{clean}").into()),
        ("a Cyrillic code page", [b"\xCF\xEE\xEB\xE5\n", clean.as_bytes(), b"// \xFF"].concat()),
        ("Latin-1 spaces", clean.bytes().map(|it| if it == b' ' { 0xA0 } else { it }).collect()),
        ("a Latin-1 title", [b"Probl\xE8me 3\n", clean.as_bytes()].concat()),
    ]
}

/// Arbitrary bytes, or `clean` with a few edits, which gets much deeper into a parser.
pub fn damaged(clean: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
    const PIECES: &[&str] = &[
        "",
        " ",
        "\t",
        "\n",
        "\r",
        ",",
        ";",
        "#",
        "//",
        "\"",
        "-",
        "_",
        ".",
        "0",
        "1",
        "9",
        "255",
        "65536",
        "4294967296",
        "18446744073709551615",
        "é",
        "\u{A0}",
        "\u{FEFF}",
    ];
    let piece = prop_oneof![
        4 => prop::sample::select(PIECES).prop_map(Vec::from),
        1 => vec(any::<u8>(), 1..3),
    ];
    let clean = clean.as_bytes().to_vec();
    let edited = vec((any::<Index>(), 0..4_usize, piece), 1..5).prop_map(move |edits| {
        let mut bytes = clean.clone();
        for (place, removed, piece) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), piece);
        }
        bytes
    });
    let mark = prop::sample::select(vec![&b""[..], b"\xFF\xFE", b"\xFE\xFF", b"\xEF\xBB\xBF"]);
    let noise = (mark, vec(any::<u8>(), 0..200)).prop_map(|(mark, rest)| [mark, &rest].concat());
    prop_oneof![3 => edited, 1 => noise]
}
