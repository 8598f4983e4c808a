"""The exact solver, which sees every card."""
