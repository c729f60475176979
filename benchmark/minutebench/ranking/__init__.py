"""Intervals, paired tests and boards."""
