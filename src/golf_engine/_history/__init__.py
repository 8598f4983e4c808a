"""The undo log and scoring. Knows nothing of clocks or files."""
