"""The save format, stores, the profile and board files."""
