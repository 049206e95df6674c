"""The bot against its floors: ``python -m tests.bench.floors``. Linux only.

docs/developers/performance.md says what each figure means. The exit status is 0 only if every floor is met.
"""

import sys
from typing import NamedTuple

import uvloop

from tests.bench import installed_size, load, matching, picture, uploads


class Row(NamedTuple):
    title: str
    figure: float | None
    """In channels, or whatever the kind of game."""
    bound: str
    """Either "at least" or "at most"."""
    floor: int
    private: float | None = None

    @property
    def met(self):
        figures = [figure for figure in (self.figure, self.private) if figure is not None]
        return min(figures) >= self.floor if self.bound == "at least" else max(figures) <= self.floor


def load_rows(typed, tapped):
    return [
        Row("Typed moves a second", typed[load.MOVES], "at least", 40),
        Row("Moves a second, four turns in five tapped", tapped[load.MOVES], "at least", 20),
        Row("Acknowledgement when typed, p99, ms", typed[load.ACKNOWLEDGED], "at most", 100),
        Row("Acknowledgement when tapped, p99, ms", tapped[load.ACKNOWLEDGED], "at most", 100),
        Row("Moves that failed, at either load", typed[load.FAILED] + tapped[load.FAILED], "at most", 0),
        Row("Main and drawing processes, MB", max(typed[load.MEMORY], tapped[load.MEMORY]), "at most", 250),
    ]


def rows(columns, matched, board, uploaded_kb, installed_mb):
    in_channels = load_rows(columns["open"], columns["tapped"])
    private = load_rows(columns["private"], columns["private-tapped"])
    return [
        *(row._replace(private=other.figure) for row, other in zip(in_channels, private, strict=True)),
        Row("Matching among 5,000 seeks, slowest mix, ms", None, "at most", 500, matching.slowest(matched)),
        Row("Matching, as a multiple of the time among 1,000", None, "at most", 7, matching.growth(matched)),
        Row("A board to PNG, times as fast as python-chess", board.times_as_fast, "at least", 4),
        Row("The largest of those boards, kB", board.most_kb, "at most", 220),
        Row("Uploaded for a tapped turn, kB", uploaded_kb, "at most", 400),
        Row("Installed, MB", installed_mb, "at most", 230),
    ]


def report(table):
    """Print the table, and say whether every floor is met."""
    print("| Measure | Floor | Measured | Private games | Met |\n| --- | --- | --- | --- | --- |")
    for row in table:
        figures = " | ".join("" if figure is None else f"{figure:.1f}" for figure in (row.figure, row.private))
        print(f"| {row.title} | {row.bound} {row.floor} | {figures} | {'yes' if row.met else 'MISSED'} |")
    return all(row.met for row in table)


def main():
    options = load.read_options(__doc__, ["open", "tapped", "private", "private-tapped"])
    print(f"Measuring, with {options.games:,} open games. This takes some minutes.", file=sys.stderr)
    columns = uvloop.run(load.run(options))
    board, uploaded = picture.measure(), uvloop.run(uploads.measure())
    met = report(rows(columns, uvloop.run(matching.measure()), board, uploaded, installed_size.measure().total()))
    for title, figures in columns.items():
        notes = (load.REFUSED, load.OTHERS, load.WITHHELD)
        print(f"{title} load:", "; ".join(f"{name} {round(figures[name], 2):g}" for name in notes), file=sys.stderr)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
