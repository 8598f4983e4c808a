"""A round's score card."""

from golf_engine import Round
from tk_parts.felt import BUTTON, GOLD, PALE, WIDTH, Felt


def hole_text(round_: Round) -> str:
    return f"Hole {len(round_.strokes) + 1} of {round_.holes}"


def draw_score_card(felt: Felt, round_: Round) -> None:
    """Fill a panel with the strokes of each hole, and how their total stands to par."""
    felt.write(WIDTH / 2, 240, f"{round_.level.title}, round {round_.seed}", 15, PALE, "panel")
    strokes = [*map(str, round_.strokes), *[""] * (round_.holes - len(round_.strokes))]
    cells = [*enumerate(strokes, start=1), ("Total", str(round_.total))]
    width = 580 / len(cells)
    for index, (heading, text) in enumerate(cells):
        x, is_total = WIDTH / 2 - 290 + width * index, index == round_.holes
        felt.write(x + width / 2, 276, str(heading), 14, PALE, "panel")
        felt.box(x + 3, 290, width - 6, 50, BUTTON, GOLD if is_total else "", "panel")
        felt.write(x + width / 2, 316, text, 22, tag="panel")
    side = "over" if round_.to_par > 0 else "under"
    standing = f"{abs(round_.to_par)} {side} par" if round_.to_par else "Even par"
    felt.write(
        WIDTH / 2, 372, f"{standing}. Each card left on the table is a stroke.", 17, tag="panel"
    )
