"""Cards, deals, rules, positions, undo and scoring. Knows nothing of clocks, files or search."""
