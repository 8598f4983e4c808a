"""Summaries as a table, a page and a plot. Labels are users' text, and stay text in each."""

from __future__ import annotations

import html
from collections.abc import Sequence
from typing import TYPE_CHECKING

from golf_engine._experiments.summaries import Summary

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HEADINGS = (
    "rules", "layout", "player", "games", "wins", "unknown", "win rate", "95% interval", "strokes"
)  # fmt: skip
_LABEL_COLUMNS = 3


def text_table(summaries: Sequence[Summary]) -> str:
    """Aligned columns under a line of headings."""
    rows = [_HEADINGS, *map(_cells, summaries)]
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
        f"<thead>{row(_HEADINGS, 'th')}</thead><tbody>{body}</tbody></table>"
    )


def plot(summaries: Sequence[Summary]) -> Figure:
    """One bar for each summary, coloured by player, in groups by rules and layout."""
    try:
        from matplotlib import pyplot
    except ImportError as error:
        raise ImportError(
            'plotting needs matplotlib: install the extra "plot", or run pip install matplotlib'
        ) from error
    players = list(dict.fromkeys(summary.player for summary in summaries))
    several_layouts = len({summary.layout for summary in summaries}) > 1
    figure, axes = pyplot.subplots(figsize=(8, 1.2 + 0.28 * len(summaries)), layout="constrained")
    places, labels = [], []
    for index, summary in enumerate(summaries):
        rate, low, high = (100 * share for share in (summary.win_rate, *summary.interval))
        places.append(index + 0.6 * (index // len(players)))
        layout = f", {summary.layout}" if several_layouts else ""
        labels.append(f"{summary.rules}{layout}: {summary.player}")
        colour = f"C{players.index(summary.player)}"
        axes.barh(places[-1], rate, xerr=[[rate - low], [high - rate]], color=colour, capsize=2)
        axes.text(high + 1, places[-1], f"{rate:.1f}", verticalalignment="center", fontsize="small")
    axes.set_yticks(places, labels, parse_math=False, usetex=False)
    axes.set(xlim=(0, 108), xticks=range(0, 101, 20))
    axes.set_xlabel("deals won (%), with 95% interval", usetex=False)
    axes.margins(y=0.02)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def _cells(summary: Summary) -> tuple[str, ...]:
    low, high = summary.interval
    labels = (summary.rules, summary.layout, summary.player)
    return (
        *(label if label.isprintable() else repr(label) for label in labels),
        *(f"{count:,}" for count in (summary.games, summary.wins, summary.unknown)),
        f"{summary.win_rate:.2%}",
        f"{low:.2%} - {high:.2%}",
        "-" if summary.mean_strokes is None else f"{summary.mean_strokes:.2f}",
    )
