import io

import pytest

from golf_engine import Layout, RuleSet
from golf_engine.experiments import PERFECT, run
from golf_engine.strategies import first_fit, random_move
from tests.experiments.players import MEASURES, NASTY

pytestmark = pytest.mark.heavy

STRICT = RuleSet.STRICT


@pytest.fixture(autouse=True)
def no_figure_is_left():
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    yield
    pyplot.close("all")


@pytest.fixture(scope="module")
def results():
    players = [PERFECT, random_move]
    return run(rules=STRICT, players=players, deals=range(1, 9), repeats=2, measures=MEASURES)


def test_the_plot_shows_rates_and_intervals(results):
    axes = results.plot().axes[0]
    for summary, bar, whisker in zip(
        results.summaries, axes.patches, axes.collections, strict=True
    ):
        assert bar.get_width() == pytest.approx(100 * summary.win_rate)
        assert tuple(whisker.get_segments()[0][:, 0] / 100) == pytest.approx(summary.interval)


def test_labels_are_literal_in_a_plot():
    players = dict.fromkeys(NASTY, first_fit)
    figure = run(rules={"+r": STRICT}, layouts={"=l": Layout()}, players=players, deals=1).plot()
    figure.savefig(io.BytesIO())  # would fail on the unknown formula
    labels = [label.get_text() for label in figure.axes[0].get_yticklabels()]
    assert labels == [f"+r: {name}" for name in NASTY]


def test_a_measures_name_is_literal_in_a_plot():
    results = run(
        rules=STRICT, players=first_fit, deals=1, measures={r"$\nope$": MEASURES["moves"]}
    )
    figure = results.plot(r"$\nope$")
    figure.savefig(io.BytesIO())  # would fail on the unknown formula
    assert figure.axes[0].get_xlabel() == r"$\nope$"


def bars(axes):
    return {
        round(bar.get_x() + bar.get_width() / 2, 6): bar.get_height()
        for bar in axes.patches
        if bar.get_height()
    }


@pytest.mark.parametrize("name", ["moves", "strokes"])
def test_the_plot_shows_how_a_measure_is_distributed(results, name):
    (axes,) = results.plot(name).axes  # PERFECT has no values
    values = results.columns()[name][16:]
    assert bars(axes) == {value: 100 * values.count(value) / 16 for value in values}
    assert (axes.get_title("left"), axes.get_xlabel()) == ("strict: random_move", name)
    assert axes.lines[0].get_xdata()[0] == sum(values) / 16


@pytest.mark.parametrize(
    ("measure", "count"),
    [
        (lambda state: 10 * state.deal.number, 8),
        (lambda state: 7, 1),
        (lambda state: 0.25, 1),
        (lambda state: state.deal.number / 7, 8),
        (lambda state: state.deal.number**9, 4),
        (lambda state: 1e300, 1),
    ],
)
def test_every_game_is_in_some_bar(measure, count):
    results = run(rules=STRICT, players=first_fit, deals=range(1, 9), measures={"x": measure})
    shown = bars(results.plot("x").axes[0])
    assert (len(shown), sum(shown.values())) == (count, 100)
