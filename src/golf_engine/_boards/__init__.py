"""Other programs' files, and tables as people type them."""
