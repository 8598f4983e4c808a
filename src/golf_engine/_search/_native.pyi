"""The searches in C, each under the name of its twin in Python."""
