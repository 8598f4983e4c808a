"""Results as matplotlib figures. Labels are users' text, and are never read as formulas."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import ceil, gcd
from typing import TYPE_CHECKING

from golf_engine._experiments import display
from golf_engine._experiments.summaries import Summary

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_BARS = 50


def win_rates(summaries: Sequence[Summary]) -> Figure:
    """One bar for each summary, coloured by player, in groups by rules and layout."""
    figure = _new_figure(height=1.2 + 0.28 * len(summaries))
    axes = figure.subplots()
    players = _players(summaries)
    places = []
    for index, summary in enumerate(summaries):
        rate, low, high = (100 * share for share in (summary.win_rate, *summary.interval))
        places.append(index + 0.6 * (index // len(players)))
        colour = f"C{players.index(summary.player)}"
        axes.barh(places[-1], rate, xerr=[[rate - low], [high - rate]], color=colour, capsize=2)
        axes.text(high + 1, places[-1], f"{rate:.1f}", verticalalignment="center", fontsize="small")
    axes.set_yticks(places, _labels(summaries), parse_math=False, usetex=False)
    axes.set(xlim=(0, 108), xticks=range(0, 101, 20))
    axes.set_xlabel("deals won (%), with 95% interval", usetex=False)
    axes.margins(y=0.02)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def histograms(measure: str, counts: Mapping[Summary, Counter[float]]) -> Figure:
    """One histogram for each summary, one below the other on the same scales."""
    figure = _new_figure(height=0.8 + 1.1 * len(counts))
    panels = figure.subplots(len(counts), sharex=True, sharey=True, squeeze=False)[:, 0]
    summaries = list(counts)
    players = _players(summaries)
    values = {value for seen in counts.values() for value in seen}
    edges = _edges(values)
    for axes, summary, label in zip(panels, summaries, _labels(summaries), strict=True):
        seen, games = counts[summary], counts[summary].total()
        shares = [100 * count / games for count in seen.values()]
        colour = f"C{players.index(summary.player)}"
        axes.hist(list(seen), edges, weights=shares, color=colour, rwidth=0.9)
        mean = summary.means.get(measure, summary.mean_strokes)
        axes.axvline(mean, color="black", linewidth=1, linestyle="--")
        axes.set_title(label, loc="left", fontsize="medium", parse_math=False, usetex=False)
        note = f"games: {games:,}   mean: {display.rounded(mean)}"
        axes.set_title(note, loc="right", fontsize="small")
        axes.spines[["top", "right"]].set_visible(False)
    if all(value % 1 == 0 for value in values):
        panels[-1].locator_params(axis="x", integer=True, min_n_ticks=1)
    panels[-1].set_xlabel(measure, parse_math=False, usetex=False)
    figure.supylabel("games (%)", fontsize="medium", usetex=False)
    return figure


def _edges(values: Collection[float]) -> list[float]:
    """Where the bars begin and end."""
    low, high = min(values), max(values)
    if any(value % 1 for value in values) and low < high:
        return [low + (high - low) * bar / _MOST_BARS for bar in range(_MOST_BARS)] + [high]
    # Whole numbers go in steps, as points do in tens. A bar must hold as many steps as the next.
    step = gcd(*(int(value - low) for value in values)) or 1
    steps = (high - low) // step + 1
    width = ceil(steps / _MOST_BARS)
    return [low + step * (width * bar - 0.5) for bar in range(ceil(steps / width) + 1)]


def _new_figure(*, height: float) -> Figure:
    try:
        from matplotlib import pyplot
    except ImportError as error:
        raise ImportError(
            'plotting needs matplotlib: install the extra "plot", or run pip install matplotlib'
        ) from error
    return pyplot.figure(figsize=(8, height), layout="constrained")


def _players(summaries: Sequence[Summary]) -> list[str]:
    return list(dict.fromkeys(summary.player for summary in summaries))


def _labels(summaries: Sequence[Summary]) -> list[str]:
    if len({summary.layout for summary in summaries}) > 1:
        return [f"{each.rules}, {each.layout}: {each.player}" for each in summaries]
    return [f"{each.rules}: {each.player}" for each in summaries]
