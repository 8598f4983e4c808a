import csv
import io
import json
import pickle
from decimal import Decimal

import attrs
import matplotlib
import numpy
import pandas
import pytest
from matplotlib import pyplot

from golf_engine import Deal, GameState, IllegalMoveError, Layout, RuleSet, Status
from golf_engine.experiments import PERFECT, ExperimentError, play_out, run
from golf_engine.solver import solve_best
from golf_engine.strategies import Casual, first_fit, guide, random_move
from tests.experiments.players import MEASURES, NASTY, cheats
from tests.helpers import numbered, strokes

matplotlib.use("agg")

STRICT = RuleSet.STRICT


@pytest.fixture(scope="module")
def results():
    players = [PERFECT, random_move]
    return run(rules=STRICT, players=players, deals=range(1, 9), repeats=2, measures=MEASURES)


@pytest.fixture(autouse=True)
def no_figure_is_left():
    yield
    pyplot.close("all")


def measured(measure, **options):
    options = {"rules": STRICT, "players": first_fit, "deals": range(1, 9)} | options
    return run(measures={"x": measure}, **options)


def test_play_out_gives_the_game_behind_every_row():
    players = {"random": random_move, "guide": guide, "casual": Casual()}
    layouts = {"golf": Layout(), "peaks": Layout.TRIPEAKS, "hidden": Layout(face_down=True)}
    options = {"players": players, "layouts": layouts, "measures": MEASURES, "seed": "é"}
    rows = run(rules=RuleSet.WRAP_AROUND, deals=[7, 8, 7], repeats=2, **options).rows()
    assert len(rows) == 54
    for row in rows:
        deal = Deal.numbered(int(row["deal"]), layout=layouts[row["layout"]])
        start = GameState.start(deal, RuleSet.named(row["rules"]))
        final = play_out(start, players[row["player"]], seed="é", repeat=row["repeat"])
        assert (row["strokes"], row["won"]) == (strokes(final), final.status is Status.WON)
        assert [row[name] for name in MEASURES] == [take(final) for take in MEASURES.values()]


@pytest.mark.parametrize(
    ("arguments", "options", "error", "words"),
    [
        ((numbered(5), PERFECT), {}, TypeError, "solve_best"),
        ((numbered(5), "guide"), {}, TypeError, "strategy must be a function"),
        ((numbered(5).view(), guide), {}, TypeError, "state must be a GameState"),
        ((numbered(5), guide), {"repeat": -1}, ValueError, "repeat must be at least 0"),
        ((numbered(30), cheats), {}, IllegalMoveError, "no such column"),
    ],
)
def test_play_out_refuses(arguments, options, error, words):
    with pytest.raises(error, match=words):
        play_out(*arguments, **options)


def test_means_are_those_of_the_rows(results):
    perfect, random = results.summaries
    assert (perfect.mean_strokes, perfect.means) == (None, {"moves": None, "share": None})
    assert {row["moves"] for row in results.rows()[:16]} == {None}
    frame = pandas.DataFrame(results.rows()[16:])
    assert random.means == pytest.approx(frame[["moves", "share"]].mean().to_dict())


def test_a_summary_with_means_is_still_a_plain_value(results):
    summary = results.summaries[1]
    assert {pickle.loads(pickle.dumps(results)), results} == {results}
    assert {attrs.evolve(summary, means=dict(summary.means)), summary} == {summary}
    assert json.loads(json.dumps(attrs.asdict(summary)))["means"] == summary.means
    assert repr(summary).endswith(f"means={dict(summary.means)})")
    for change in (lambda means: means.update(moves=0), lambda means: means.__setitem__("x", 0)):
        with pytest.raises(TypeError, match="read-only"):
            change(summary.means)


def test_best_gives_the_fewest_strokes_and_measures_the_finished_game():
    measures = {"left": lambda state: state.cards_left, "open": lambda s: len(s.legal_moves())}
    results = run(rules=STRICT, deals=range(1, 21), best=True, measures=measures)
    fewest = [solve_best(numbered(number)).strokes for number in range(1, 21)]
    columns = results.columns()
    assert columns["strokes"] == fewest
    assert columns["won"] == run(rules=STRICT, deals=range(1, 21)).columns()["won"]
    assert (columns["left"], columns["open"]) == ([max(0, each) for each in fewest], [0] * 20)
    assert results.summary().mean_strokes == sum(fewest) / 20


def test_a_line_that_is_not_proved_best_keeps_only_its_verdict():
    results = run(rules=STRICT, deals=range(1, 41), best=True, max_nodes=3000, measures=MEASURES)
    solutions = [solve_best(numbered(number), max_nodes=3000) for number in range(1, 41)]
    rows = results.rows()
    for row, solution in zip(rows, solutions, strict=True):
        assert row["won"] == {"winnable": True, "unwinnable": False}.get(solution.verdict)
        assert row["strokes"] == (solution.strokes if solution.optimal else None)
        assert (row["moves"] is None) == (not solution.optimal)
    proved = [row for row in rows if row["strokes"] is not None]
    assert 0 < len(proved) < sum(row["won"] is not None for row in rows) < 40
    assert results.summary().mean_strokes == sum(row["strokes"] for row in proved) / len(proved)
    assert results.summary().means["moves"] == sum(row["moves"] for row in proved) / len(proved)


@pytest.mark.parametrize(
    ("value", "kept"),
    [
        (3, 3),
        (True, 1),
        (numpy.int64(-3), -3),
        (numpy.True_, 1),
        (Decimal("0.5"), 0.5),
        (2**60, 2.0**60),
    ],
)
def test_any_kind_of_number_will_do(value, kept):
    found = measured(lambda state: value).rows()[0]["x"]
    assert (found, type(found)) == (kept, type(kept))


@pytest.mark.parametrize(
    ("measure", "cause"),
    [
        (lambda state: 1 / 0, "ZeroDivisionError"),
        (lambda state: None, "finite number, not None"),
        (lambda state: "3", "finite number, not '3'"),
        (lambda state: state.moves, r"finite number, not \("),
        (lambda state: float("nan"), "finite number, not nan"),
        (lambda state: float("inf"), "finite number, not inf"),
        (lambda state: 10**400, "too large"),
    ],
)
def test_a_failing_measure_stops_the_run_and_is_named(measure, cause):
    def on_deal_3(state):
        return measure(state) if state.deal.number == 3 else 0

    words = f"measure 'x' of player 'first_fit' failed on deal 3 .*{cause}"
    with pytest.raises(ExperimentError, match=words) as caught:
        measured(on_deal_3)
    assert caught.value.results.columns()["x"] == [0, 0]


def test_a_run_that_stopped_at_once_has_empty_columns(tmp_path):
    with pytest.raises(ExperimentError) as caught:
        measured(lambda state: None)
    results = caught.value.results
    assert (results.rows(), results.columns()["x"], len(str(results).splitlines())) == ([], [], 1)


def test_measures_are_in_both_tables(results):
    heading, perfect, random = (line.split()[-2:] for line in str(results).splitlines())
    means = [f"{mean:.2f}" for mean in results.summaries[1].means.values()]
    assert (heading, perfect, random) == (["moves", "share"], ["-", "-"], means)
    assert "<th>share</th></tr>" in results._repr_html_()
    assert f"<td>{means[1]}</td></tr>" in results._repr_html_()
    assert str(measured(lambda state: 0.00123)).endswith(" 0.0012")


def test_number_columns_load_as_numbers(results, tmp_path):
    polars = pytest.importorskip("polars")
    columns, path = results.columns(), tmp_path / "games.csv"
    assert columns == {key: [row[key] for row in results.rows()] for key in results.rows()[0]}
    results.to_csv(path)
    kinds = {"strokes": polars.Int64, "repeat": polars.Int64, "moves": polars.Int64}
    kinds |= {"share": polars.Float64, "won": polars.Boolean}
    for frame in (polars.DataFrame(columns), polars.read_csv(path)):
        assert {key: frame[key].dtype for key in kinds} == kinds
        assert frame["share"].to_list() == columns["share"]
    for frame in (pandas.DataFrame(columns), pandas.read_csv(path)):
        assert [frame[key].dtype.kind for key in kinds] == ["f", "i", "f", "f", "b"]


def test_a_column_holds_one_type_of_number():
    column = measured(lambda state: 0.5 if state.deal.number == 8 else 1).columns()["x"]
    assert (column[0], {type(value) for value in column}) == (1, {float})


def test_a_measures_name_stays_text(tmp_path):
    measures = dict.fromkeys(NASTY, MEASURES["moves"])
    results = run(rules=STRICT, players=first_fit, deals=1, measures=measures)
    assert ("<script>" in results._repr_html_(), len(str(results).splitlines())) == (False, 2)
    results.to_csv(tmp_path / "games.csv")
    with open(tmp_path / "games.csv", newline="", encoding="utf-8-sig") as file:
        assert next(csv.reader(file))[6:] == ["'=1+1", "' @x", "'-2", *NASTY[3:]]
    results.plot(r"$\nope$").savefig(io.BytesIO())  # would fail on the unknown formula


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
    shown = bars(measured(measure).plot("x").axes[0])
    assert (len(shown), sum(shown.values())) == (count, 100)


def test_a_plot_of_nothing_is_refused(results):
    with pytest.raises(ValueError, match=r"one of \['strokes', 'moves', 'share'\], not 'runs'"):
        results.plot("runs")
    with pytest.raises(ValueError, match="best=True"):
        run(deals=1).plot("strokes")
