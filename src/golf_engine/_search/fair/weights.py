"""The fitted numbers. `python -m tests.fitting` fits them, and writes them below.

A table is of the kind "face-down" while it has such cards, and otherwise "covering" or "plain".
"""

from golf_engine._search.fair.guesses import Weights
from golf_engine._search.fair.playouts import Worths


def _weights(discount: int, *always_and_late: tuple[int, int]) -> Weights:
    always, late = zip(*always_and_late, strict=True)
    return Weights(discount, always, late)


WEIGHTS = {
    "plain": _weights(
        200,
        (305620, -42182),  # constant
        (-18244, 170786),  # draws left
        (5, -1454),  # halvings of the prospect
        (4627, -26449),  # cards left
        (7914, -94223),  # cards outside the window
        (-431, 2926),  # share of unseen cards that an exposed card fits
        (11336, -55824),  # exposed ranks that an exposed card fits
        (5926, -160761),  # ranks on the table with a slack of 0
        (-24608, 25022),  # ranks on the table with a slack of 1
        (-9753, 12727),  # ranks on the table with a slack of 2
        (-13611, 38003),  # ranks on the table with a slack of 3
        (-1835, 2089),  # ranks on the table with a slack of 4
    ),
    "covering": _weights(
        200,
        (227057, 22797),  # constant
        (-7814, 135639),  # draws left
        (-94, -1036),  # halvings of the prospect
        (9872, -45323),  # cards left
        (30192, -296530),  # cards outside the window
        (-435, 3249),  # share of unseen cards that an exposed card fits
        (-1343, -13052),  # exposed ranks that an exposed card fits
        (-62201, -10780),  # ranks on the table with a slack of 0
        (-47783, 78592),  # ranks on the table with a slack of 1
        (-39231, 107662),  # ranks on the table with a slack of 2
        (-26623, 85906),  # ranks on the table with a slack of 3
        (7699, -45241),  # ranks on the table with a slack of 4
    ),
}

WORTHS = Worths(
    card=90,
    per_depth=270,
    per_card_under=240,
    per_card_exposed=260,
    per_other_chance=-175,
    with_a_double=390,
    urgency=330,
)

CALIBRATIONS = {  # a stretch and a shift; see estimates.calibrated
    "plain": (-0.31, -0.37),
    "covering": (0.06, -0.51),
    "face-down": (0.0, 0.21),
}
