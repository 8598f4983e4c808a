"""Strategies and hints, which see what a player sees."""
