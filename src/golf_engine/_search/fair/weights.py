"""The weights of the guesses. `python -m tests.fitting` fits them, and writes the table below."""

from golf_engine._search.fair.guesses import Weights


def _weights(discount: int, *always_and_late: tuple[int, int]) -> Weights:
    always, late = zip(*always_and_late, strict=True)
    return Weights(discount, always, late)


# By whether columns lie on others, and whether cards lie face down.
WEIGHTS = {
    (False, False): _weights(
        200,
        (317209, 209482),  # constant
        (-9250, 105341),  # draws left
        (18, -1492),  # halvings of the prospect
        (4681, -24443),  # cards left
        (271, -63744),  # cards outside the window
        (0, 0),  # cards face down
        (0, 0),  # cards turning up
        (-46, 1407),  # share of unseen cards that an exposed card fits
        (1562, -18648),  # exposed ranks that an exposed card fits
        (-76418, 134421),  # ranks on the table with 0 to spare
        (-13305, -6265),  # ranks on the table with 1 to spare
        (-2253, -6794),  # ranks on the table with 2 to spare
        (475, -7291),  # ranks on the table with 3 to spare
        (9321, -36092),  # ranks on the table with 4 to spare
    ),
    (False, True): _weights(
        216,
        (211844, 169673),  # constant
        (-419, 61685),  # draws left
        (466, -2447),  # halvings of the prospect
        (-1301, -18830),  # cards left
        (32848, -164399),  # cards outside the window
        (-25706, 48461),  # cards face down
        (45553, -59950),  # cards turning up
        (-654, 3058),  # share of unseen cards that an exposed card fits
        (38264, -65605),  # exposed ranks that an exposed card fits
        (-124059, 176966),  # ranks on the table with 0 to spare
        (-47801, 73840),  # ranks on the table with 1 to spare
        (358, -50527),  # ranks on the table with 2 to spare
        (3225, -33872),  # ranks on the table with 3 to spare
        (-11948, 45410),  # ranks on the table with 4 to spare
    ),
    (True, False): _weights(
        200,
        (319553, 264595),  # constant
        (12770, 14891),  # draws left
        (-131, -888),  # halvings of the prospect
        (2677, -16755),  # cards left
        (8595, -191811),  # cards outside the window
        (0, 0),  # cards face down
        (0, 0),  # cards turning up
        (-62, 1664),  # share of unseen cards that an exposed card fits
        (5046, -39051),  # exposed ranks that an exposed card fits
        (-103288, 115604),  # ranks on the table with 0 to spare
        (-37447, 39163),  # ranks on the table with 1 to spare
        (-17715, 21056),  # ranks on the table with 2 to spare
        (-25110, 76541),  # ranks on the table with 3 to spare
        (-73, -13751),  # ranks on the table with 4 to spare
    ),
    (True, True): _weights(
        216,
        (79282, 334487),  # constant
        (8403, 46364),  # draws left
        (104, -1568),  # halvings of the prospect
        (-41432, 148922),  # cards left
        (27039, -229536),  # cards outside the window
        (51708, -243474),  # cards face down
        (26333, -33398),  # cards turning up
        (-499, 2717),  # share of unseen cards that an exposed card fits
        (36671, -88177),  # exposed ranks that an exposed card fits
        (-103947, 85314),  # ranks on the table with 0 to spare
        (-24804, -18085),  # ranks on the table with 1 to spare
        (-2486, -50078),  # ranks on the table with 2 to spare
        (11455, -76971),  # ranks on the table with 3 to spare
        (16460, -75734),  # ranks on the table with 4 to spare
    ),
}
