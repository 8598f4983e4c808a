from golf_engine._search.exact.points import most_points as most_points
from golf_engine._search.exact.search import search as search
from golf_engine._search.fair.expectimax import weigh_moves as weigh_moves
from golf_engine._search.fair.playouts import count_wins as count_wins
from golf_engine._search.fair.prospects import find_prospects as find_prospects
