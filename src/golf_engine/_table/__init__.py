"""Cards, deals, rules, moves and positions. Knows nothing of time, files or search."""
