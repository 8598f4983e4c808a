"""What a player is told of a level. Each sentence is said only where it is true of the level."""

from golf_engine._table.layouts import Layout, spare_cards, stock_size
from golf_engine._table.rules import RuleSet, preset_behind, rank_rule
from golf_engine._table.scoring import Scorer
from golf_engine._table.shapes import Shape, shape_of


def summary(layout: Layout, rules: RuleSet, *, winnable_only: bool, allow_undo: bool) -> str:
    """One line on what sets a level apart."""
    overlaps = any(_shape(layout).covered_by)
    table = _count(_peaks(layout), "peak") if overlaps else _count(layout.columns, "column")
    if _has_hidden_cards(layout):
        table += ", partly face down"
    if layout.stock or not stock_size(layout):
        table += f", a stock of {layout.stock}" if layout.stock else ", no stock"
    on_a_king: dict[RuleSet | None, str] = {
        RuleSet.STRICT: f"{'Only a joker' if layout.jokers else 'Nothing'} goes on a King.",
        RuleSet.QUEEN_ON_KING: "A Queen can go on a King.",
        RuleSet.WRAP_AROUND: "Kings and Aces connect.",
        None: "House rules.",
    }
    return _sentences(
        layout != Layout() and f"{table}.",
        on_a_king[preset_behind(rules)],
        layout.jokers and "Jokers are wild.",
        rules.forced_play and stock_size(layout) and "You must play if you can.",
        winnable_only and "Every deal can be won.",
        not allow_undo and "No undo.",
    )


def goal(layout: Layout, *, winnable_only: bool) -> str:
    """How the game is won, and which cards are free."""
    cards = _count(layout.columns * layout.depth, "card")
    return _sentences(
        f"Clear the table by playing its {cards} onto the waste pile.",
        (layout.depth > 1 or any(_shape(layout).covered_by))
        and "You can only play a card that no other card covers.",
        _has_hidden_cards(layout) and "Covered cards lie face down until you uncover them.",
        winnable_only and "Every deal can be won.",
    )


def plays(layout: Layout, rules: RuleSet) -> str:
    """Which card goes on which."""
    return _sentences(
        rank_rule(rules),
        layout.jokers and "But a joker is wild: it goes on any card, and any card goes on it.",
    )


def other_moves(layout: Layout, rules: RuleSet, *, allow_undo: bool) -> str:
    """The first move, the stock and undo."""
    stock = stock_size(layout)
    aside = spare_cards(layout) - stock
    when = "Only when no card fits" if rules.forced_play else "At any time"
    start = "any uncovered card may start it" if rules.free_start else "no play can start it"
    return _sentences(
        not layout.turn_first_card and f"The waste pile is empty at first, and {start}.",
        stock and f"{when}, you may draw a new top card from the stock.",
        stock and f"It holds {_count(stock, 'card')}, and you go through it once.",
        not stock and "There is no stock.",
        aside and f"The deal sets {_count(aside, 'card')} aside unseen.",
        allow_undo and "If you get stuck, you can undo moves and try another way.",
        not allow_undo and "There is no undo, so the game is lost if you get stuck.",
    )


def score(layout: Layout, scorer: Scorer) -> str:
    """Points, and the strokes of a round."""
    stock, for_peaks = stock_size(layout), scorer.peak_points[: _peaks(layout)]
    peak = "peak" if any(_shape(layout).covered_by) else "column"
    cleared = (
        f"{len(for_peaks)} {peak}s you clear earn" if for_peaks[1:] else f"{peak} cleared earns"
    )
    since = "since your last draw" if stock else "in the game"
    return _sentences(
        scorer.points_per_card and f"Each card you play earns {_points(scorer.points_per_card)}.",
        scorer.run_points
        and f"A run adds {_points(scorer.run_points)} to a card for each card played before it"
        f" {since}.",
        any(for_peaks) and f"The first {cleared} {_points(*for_peaks)}.",
        stock and scorer.draw_penalty and f"A draw costs {_points(scorer.draw_penalty)}.",
        scorer.points_per_card  # time costs no more than the cards' plain worth
        and scorer.penalty
        and f"You lose up to {_points(scorer.penalty)} every"
        f" {_count(scorer.penalty_seconds, 'second')}.",
        scorer.win_bonus
        and f"A win adds {_points(scorer.win_bonus)} divided by the seconds taken.",
        stock
        and scorer.stock_points
        and f"A win earns {_points(scorer.stock_points)} for each card left in the stock.",
        "In a round, the fewest strokes are best: each card left on the table is a stroke.",
        stock and "If you clear the table, each card left in the stock takes a stroke off.",
    )


def _sentences(*sentences: str | int) -> str:
    """Those that apply: the others have come as False or 0."""
    return " ".join(sentence for sentence in sentences if isinstance(sentence, str))


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def _points(*numbers: int) -> str:
    """Such as "1 point", or "15, 15 and 30 points"."""
    first = ", ".join(f"{number:,}" for number in numbers[:-1])
    return f"{first} and {numbers[-1]:,} points" if first else _count(numbers[-1], "point")


def _shape(layout: Layout) -> Shape:
    return shape_of(layout.columns, layout.places, layout.face_down)


def _peaks(layout: Layout) -> int:
    return _shape(layout).lies_on.count(())


def _has_hidden_cards(layout: Layout) -> bool:
    return any(_shape(layout).hidden_in([range(layout.depth)] * layout.columns))
