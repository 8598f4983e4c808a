from golf_engine._search.expectimax import choose as choose
from golf_engine._search.search import search as search
