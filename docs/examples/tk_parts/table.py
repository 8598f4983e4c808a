"""One routine draws every table, from `places`, `hidden` and `face_up`."""

from functools import partial

from golf_engine import Deal, Draw, GameState, Move, Play, Step
from tk_parts.felt import (
    BUTTON,
    CARD_HEIGHT,
    CARD_WIDTH,
    FELT,
    FRAME,
    GOLD,
    MARGIN,
    PAPER,
    SHADE,
    WIDTH,
    Felt,
    Spot,
)

TOP, ROOM_ACROSS, ROOM_DOWN = 86, WIDTH - 2 * MARGIN, 302
TIGHT, ROOMY = CARD_WIDTH + 8, CARD_WIDTH + 30  # from one card to the next in a row
ROW, FAN = 68, 40  # down to the next row, and to the next card of a column
STOCK, WASTE_ROW = Spot(MARGIN, 430), 27


def tag_of(move: Move) -> str:
    """The tag of what a player clicks to make `move`."""
    return f"column{move.column}" if isinstance(move, Play) else "stock"


def column_spots(state: GameState) -> list[Spot]:
    """Where each column begins. A long row is folded in two where that gives larger cards."""
    height = CARD_HEIGHT + FAN * (max(map(len, state.deal.columns)) - 1)
    ways = [[(x / 2, y * ROW) for x, y in state.places]]
    if not any(state.covered_by):
        half = (len(state.places) + 1) // 2
        folds = (divmod(column, half) for column in range(len(state.places)))
        ways.append([(across + row / 2, row * (height + 16)) for row, across in folds])
    return max((fit(way, height) for way in ways), key=lambda spots: spots[0].scale)


def fit(places: list[tuple[float, int]], column_height: int) -> list[Spot]:
    """Centre `places`, which count cards across and pixels down, and shrink them to the room."""
    across, down = max(x for x, _ in places), max(y for _, y in places)
    scale = min(1, ROOM_ACROSS / (across * TIGHT + CARD_WIDTH), ROOM_DOWN / (down + column_height))
    pitch = min(ROOMY * scale, (ROOM_ACROSS - CARD_WIDTH * scale) / max(across, 1))
    left = (WIDTH - across * pitch - CARD_WIDTH * scale) / 2
    top = TOP + (ROOM_DOWN - (down + column_height) * scale) / 2
    return [Spot(left + x * pitch, top + y * scale, scale) for x, y in places]


def card_spot(column: Spot, depth: int) -> Spot:
    return column._replace(y=column.y + FAN * column.scale * depth)


def waste_spot(deal: Deal, index: int, count: int) -> Spot:
    """Every rank stays readable: a full row slides up behind the next."""
    left = STOCK.x + (ROOMY if deal.stock else 0)
    rows_behind = (count - 1) // WASTE_ROW - index // WASTE_ROW
    return Spot(left + 25 * (index % WASTE_ROW), STOCK.y - 34 * rows_behind)


def draw_table(felt: Felt, state: GameState) -> None:
    spots = column_spots(state)
    for column in sorted(range(len(spots)), key=lambda column: spots[column].y):
        draw_column(felt, state, column, spots[column])
    if state.deal.stock:
        draw_stock(felt, len(state.stock))
    if not state.waste:
        felt.box(*waste_spot(state.deal, 0, 1).frame(), "", BUTTON, "")
    for index, card in enumerate(state.waste):
        spot = waste_spot(state.deal, index, len(state.waste))
        tag = "top" if index == len(state.waste) - 1 else ""
        felt.card(spot, card, tag, PAPER if spot.y == STOCK.y else SHADE)


def draw_column(felt: Felt, state: GameState, column: int, start: Spot) -> None:
    cards = [None] * state.hidden[column] + list(state.face_up[column])
    if not cards and not any(state.covered_by):  # among rows, an outline would cross other cards
        felt.box(*start.frame(), "", BUTTON, "")
    for depth, card in enumerate(cards):
        spot, tag = card_spot(start, depth), ""
        if depth == len(cards) - 1:
            tag = tag_of(Play(column))
            if state.is_legal(Play(column)):
                felt.box(*spot.frame(-4), GOLD, "", tag)
        if card:
            felt.card(spot, card, tag)
        else:
            felt.back(spot, tag)


def draw_stock(felt: Felt, count: int) -> None:
    tag = tag_of(Draw())
    if count:
        felt.back(STOCK, tag)
    else:
        felt.box(*STOCK.frame(), FELT, BUTTON, tag)
    felt.write(STOCK.x + CARD_WIDTH / 2, STOCK.y + CARD_HEIGHT / 2, str(count), 34, tag=tag)


def animate(felt: Felt, step: Step) -> None:
    """Fly the step's card to where it has just been drawn, and turn over what it uncovered."""
    state, spots = step.state, column_spots(step.state)
    for column in step.turned:
        depth = len(state.columns[column]) - 1
        is_up = not step.undone
        felt.turn_over(card_spot(spots[column], depth), tag_of(Play(column)), face_up=is_up)
    home = STOCK
    if isinstance(step.move, Play):
        column = step.move.column
        home = card_spot(spots[column], len(state.columns[column]) - step.undone)
    count = len(state.waste) + step.undone
    waste = waste_spot(state.deal, count - 1, count)
    dx, dy = home.x - waste.x, home.y - waste.y
    if not step.undone:
        felt.fly("top", dx, dy)
    elif isinstance(step.move, Play):
        felt.fly(tag_of(step.move), -dx, -dy)
    else:
        felt.card(home, step.card, "returning")
        felt.fly("returning", -dx, -dy)
        felt.later("face down", partial(felt.delete, "returning"), 12 * FRAME)
