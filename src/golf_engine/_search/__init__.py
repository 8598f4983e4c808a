"""The solver and the strategies. Knows nothing of games or files."""
