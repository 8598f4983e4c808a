from golf_engine._search.exact.search import search as search
from golf_engine._search.fair.expectimax import choose as choose
