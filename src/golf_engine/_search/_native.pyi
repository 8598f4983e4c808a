from golf_engine._search.exact.points import most_points as most_points
from golf_engine._search.exact.search import search as search
from golf_engine._search.fair.endings import solve_ending as solve_ending
from golf_engine._search.fair.playouts import play_out as play_out
from golf_engine._search.fair.sweep import sweep as sweep
