from golf_engine._search.search import search as search
