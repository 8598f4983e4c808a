"""Summaries as a table, in text and in HTML. Labels are users' text, and stay text in each."""

import html
from collections.abc import Sequence

from golf_engine._experiments.summaries import Summary

_HEADINGS = (
    "rules", "layout", "player", "games", "wins", "unknown", "win rate", "95% interval", "strokes"
)  # fmt: skip
_LABEL_COLUMNS = 3


def text_table(summaries: Sequence[Summary]) -> str:
    """Aligned columns under a line of headings."""
    rows = [_headings(summaries), *map(_cells, summaries)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(widths[i]) if i < _LABEL_COLUMNS else cell.rjust(widths[i])
            for i, cell in enumerate(row)
        )
        for row in rows
    )


def html_table(summaries: Sequence[Summary]) -> str:
    """A table for a notebook. The classes stop MathJax from reading $...$ as a formula."""

    def row(cells: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row(_cells(summary), "td") for summary in summaries)
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f"<thead>{row(_headings(summaries), 'th')}</thead><tbody>{body}</tbody></table>"
    )


def printable(label: str) -> str:
    """`label`, or its repr if it holds a newline or the like."""
    return label if label.isprintable() else repr(label)


def rounded(mean: float | None) -> str:
    """A mean with two decimals, or two digits if it is small."""
    if mean is None:
        return "-"
    return f"{mean:.2g}" if 0 < abs(mean) < 0.1 else f"{mean:,.2f}"


def _headings(summaries: Sequence[Summary]) -> tuple[str, ...]:
    return (*_HEADINGS, *map(printable, summaries[0].means if summaries else ()))


def _cells(summary: Summary) -> tuple[str, ...]:
    low, high = summary.interval
    return (
        *map(printable, (summary.rules, summary.layout, summary.player)),
        *(f"{count:,}" for count in (summary.games, summary.wins, summary.unknown)),
        f"{summary.win_rate:.2%}",
        f"{low:.2%} - {high:.2%}",
        "-" if summary.mean_strokes is None else f"{summary.mean_strokes:.2f}",
        *map(rounded, summary.means.values()),
    )
