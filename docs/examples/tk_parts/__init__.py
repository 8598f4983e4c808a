"""The drawing for tk_golf.py."""
