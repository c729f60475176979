"""Boards and comparisons, written for people to read."""
