"""`golf-engine deal` and `golf-engine solve`, which see every card."""

import json
import os
import re
from argparse import Namespace
from functools import partial

from golf_engine import Deal, GameState, Layout, Level, RuleSet
from golf_engine._cli.arguments import rules_from
from golf_engine._cli.screen import key_for
from golf_engine._cli.streams import note, plain, read_file, say
from golf_engine.formats import read_board, read_deal_number, write_board
from golf_engine.solver import Solution, Verdict, solve, solve_best


def deal_command(args: Namespace) -> None:
    """Print the deal."""
    say(write_board(read_deal_number(args.number, layout=args.level.layout)), end="")


def solve_command(args: Namespace) -> None:
    """Print a verdict for each deal."""
    if args.level and (args.columns or args.decks):
        raise ValueError("--level sets the table, so leave out --columns and --decks")
    rules = rules_from(args)
    deals = [(name, _read(name, args)) for name in args.deals]  # mistakes show before any work
    for name, deal in deals:
        solver = solve_best if args.best else solve
        solution = solver(GameState.start(deal, rules), max_nodes=args.max_nodes)
        if args.json:
            say(_as_json(name, rules, solution))
        else:
            say(_as_text(plain(name) + _if_incomplete(deal, args.level), rules, solution))
        if not (args.rules or args.level) and solution.verdict is Verdict.UNWINNABLE:
            _mention_usual_rules(name, deal, args.max_nodes)


def _mention_usual_rules(name: str, deal: Deal, max_nodes: int) -> None:
    """Most deals come from programs whose rules are looser than our default."""
    usual = RuleSet.QUEEN_ON_KING
    if solve(GameState.start(deal, usual), max_nodes=max_nodes).verdict is Verdict.WINNABLE:
        note(f"note: {name} can be won with --rules {usual.name}, as PySolFC and KPat play Golf")


def _read(name: str, args: Namespace) -> Deal:
    layout = args.level.layout if args.level else None
    columns, decks = args.columns or Layout().columns, args.decks or 1
    if re.fullmatch(r"#?\s*+(ms)?[\d,_ ]+", name, re.IGNORECASE):
        return read_deal_number(name, layout=layout or Layout(columns=columns, decks=decks))
    if name != "-" and not os.path.exists(name):
        raise ValueError(f"{name!r} is neither a deal number nor a file")
    return read_file(name, partial(read_board, columns=columns, decks=decks, layout=layout))


def _if_incomplete(deal: Deal, level: Level | None) -> str:
    """A mid-game board lacks cards, and so does a mistyped one."""
    cards = sum(map(len, (*deal.columns, deal.waste, deal.stock)))
    pack = (52 + (level.layout.jokers if level else 0)) * deal.decks
    return f" ({cards} of {pack} cards)" if cards < pack else ""


def _as_text(name: str, rules: RuleSet, solution: Solution) -> str:
    text = f"{name}: {solution.verdict} under {rules.name} rules"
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
