"""`golf-engine solve`."""

import json
import os
import re
from argparse import Namespace

from golf_engine import Deal, FormatError, GameState, Layout, RuleSet
from golf_engine._cli.screen import key_for
from golf_engine._cli.streams import note, plain, read_bytes, say
from golf_engine.formats import read_board, read_deal_number
from golf_engine.solver import Solution, Verdict, solve, solve_best

_ENOUGH_BYTES = 2**20  # far past any board, and it stops an endless stream


def main(args: Namespace) -> None:
    """Print a verdict for each deal."""
    rules = RuleSet.STRICT if args.rules is None else RuleSet.named(args.rules)
    deals = [(name, _read(name, args)) for name in args.deals]  # mistakes show before any work
    for name, deal in deals:
        solver = solve_best if args.best else solve
        solution = solver(GameState.start(deal, rules), max_nodes=args.max_nodes)
        text = (
            _as_json(name, rules, solution) if args.json else _as_text(name, deal, rules, solution)
        )
        say(text)
        if args.rules is None and solution.verdict is Verdict.UNWINNABLE:
            _mention_usual_rules(name, deal, args.max_nodes)


def _mention_usual_rules(name: str, deal: Deal, max_nodes: int) -> None:
    """Most deals come from programs whose rules are looser than our default."""
    usual = RuleSet.QUEEN_ON_KING
    if solve(GameState.start(deal, usual), max_nodes=max_nodes).verdict is Verdict.WINNABLE:
        note(f"note: {name} can be won with --rules {usual.name}, as PySolFC and KPat play Golf")


def _read(name: str, args: Namespace) -> Deal:
    if re.fullmatch(r"#?\s*(ms)?[\d,_ ]+", name, re.IGNORECASE):
        return read_deal_number(name, layout=Layout(columns=args.columns, decks=args.decks))
    if name == "-":
        name, data = "standard input", read_bytes(_ENOUGH_BYTES)
    elif not os.path.exists(name):
        raise ValueError(f"{name!r} is neither a deal number nor a file")
    else:
        with open(name, "rb") as file:
            data = file.read(_ENOUGH_BYTES)
    try:
        return read_board(data, columns=args.columns, decks=args.decks)
    except FormatError as error:
        raise FormatError(f"{name}: {error}") from None


def _as_text(name: str, deal: Deal, rules: RuleSet, solution: Solution) -> str:
    # A mid-game board lacks cards, and so does a mistyped one.
    cards, pack = sum(map(len, (*deal.columns, deal.waste, deal.stock))), 52 * deal.decks
    name += f" ({cards} of {pack} cards)" * (cards < pack)
    text = f"{plain(name)}: {solution.verdict} under {rules.name} rules"
    if solution.verdict is Verdict.UNKNOWN:
        text += " (raise --max-nodes)"
    if solution.strokes is not None:
        text += f", strokes {solution.strokes}{' (the fewest)' * solution.optimal}"
    if solution.moves:
        text += "\n  " + " ".join(map(key_for, solution.moves))
    return text


def _as_json(name: str, rules: RuleSet, solution: Solution) -> str:
    return json.dumps(
        {
            "deal": name,
            "rules": rules.name,
            "verdict": solution.verdict,
            "moves": list(map(str, solution.moves)),
            "strokes": solution.strokes,
            "optimal": solution.optimal,
            "nodes": solution.nodes,
        }
    )
