"""Other programs' files, and tables as people type them.

A text passes once through `words`, `sections`, `tables` and `boards`, in that order. For JSON,
`solvitaire` takes the place of the middle two.
"""
