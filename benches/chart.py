#!/usr/bin/env python3
"""Draw docs/performance.svg from the first table of docs/performance.md."""

from html import escape
from pathlib import Path

DOCS: Path = Path(__file__).resolve().parent.parent / "docs"
LEFT: int = 400
PIXELS_PER_UNIT: int = 44
ROW: int = 22
LONGEST: float = 8.0


def speeds() -> list[tuple[str, float]]:
    """Each row's work and peer, with its speed."""
    table = (DOCS / "performance.md").read_text().split("\n|---", 1)[1].split("\n\n", 1)[0]
    rows = [[cell.strip(" `*") for cell in line.split("|")] for line in table.splitlines()[1:]]
    return [(f"{row[1]} ({row[2]})".replace("`", ""), float(row[3].rstrip("x"))) for row in rows]


def bar(index: int, label: str, speed: float) -> str:
    top, length = 34 + index * ROW, min(speed, LONGEST) * PIXELS_PER_UNIT
    colour = "#2a7ab0" if speed >= 1 else "#b0562a"
    note = " (bar cut)" if speed > LONGEST else ""
    return (
        f'<text x="{LEFT - 8}" y="{top + 12}" text-anchor="end">{escape(label)}</text>'
        f'<rect x="{LEFT}" y="{top}" width="{length:.0f}" height="16" fill="{colour}"/>'
        f'<text x="{LEFT + max(length, PIXELS_PER_UNIT) + 6:.0f}" y="{top + 12}">{speed:g}x{note}</text>'
    )


def main() -> None:
    rows = speeds()
    height, even = 44 + len(rows) * ROW, LEFT + PIXELS_PER_UNIT
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="860" height="{height}" font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        *(bar(index, *row) for index, row in enumerate(rows)),
        f'<path d="M{even} 26V{height - 8}" stroke="#222" stroke-dasharray="3"/>',
        f'<text x="{even}" y="20" text-anchor="middle">as fast as the peer</text>',
        "</svg>\n",
    ]
    (DOCS / "performance.svg").write_text("\n".join(parts))


if __name__ == "__main__":
    main()
