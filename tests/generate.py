"""Hypothesis strategies for rules, layouts, deals and positions."""

from hypothesis import strategies as st

from golf_engine import Card, Deal, GameState, Layout, Rank, RuleSet, Suit

# Who may follow whom, stated apart from the engine's own tables.
NEIGHBOURS = {(low, low + 1) for low in range(1, 13)} | {(low + 1, low) for low in range(1, 13)}
PRESET_PAIRS = {
    "strict": NEIGHBOURS - {(13, 12)},
    "queen-on-king": NEIGHBOURS,
    "wrap-around": NEIGHBOURS | {(1, 13), (13, 1)},
}
ALL_PAIRS = [(top, card) for top in range(1, 14) for card in range(1, 14)]


@st.composite
def rules_and_pairs(draw):
    """A RuleSet, and the (top, card) pairs that it is meant to allow."""
    name = draw(st.sampled_from([*PRESET_PAIRS, "own", "own", "own"]))
    if name == "own":
        rng, share = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([0.1, 0.3, 0.6]))
        pairs = {pair for pair in ALL_PAIRS if rng.random() < share}
        rules = RuleSet.custom("own ♥", lambda top, card: (top, card) in pairs)
    else:
        rules, pairs = RuleSet.named(name), PRESET_PAIRS[name]
    return rules.with_forced_play() if draw(st.booleans()) else rules, pairs


def rule_sets():
    return rules_and_pairs().map(lambda both: both[0])


@st.composite
def layouts(draw):
    columns, decks = draw(st.integers(1, 12)), draw(st.integers(1, 2))
    depth = draw(st.integers(1, min(9, (52 * decks - 1) // columns)))
    return Layout(columns=columns, depth=depth, decks=decks, turn_first_card=draw(st.booleans()))


@st.composite
def small_deals(draw):
    """Uneven tables that brute force can search. Few ranks make long runs and close calls."""
    rng, decks = draw(st.randoms(use_true_random=True)), draw(st.integers(1, 2))
    first, count = rng.randrange(13), rng.choice([6, 6, 8, 13])
    ranks = [Rank((first + step) % 13 + 1) for step in range(count)]
    pack = [Card(rank, suit) for rank in ranks for suit in Suit] * decks
    rng.shuffle(pack)

    def take(most):
        return [pack.pop() for _ in range(rng.randint(0, most))]

    return Deal([take(4) for _ in range(rng.randint(1, 4))], take(1), take(7), decks=decks)


def deals():
    numbers = st.integers(1, 40_000) | st.integers(1, 10**20)
    return small_deals() | st.builds(Deal.numbered, numbers, layout=layouts())


@st.composite
def states(draw, deals=deals(), rules=rule_sets(), most_moves=60):  # noqa: B008
    state = GameState.start(draw(deals), draw(rules))
    rng = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, most_moves))):
        if state.legal_moves():
            state = state.apply(rng.choice(state.legal_moves()))
    return state
