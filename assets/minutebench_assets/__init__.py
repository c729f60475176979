"""Dagster definitions: thin calls into the jobs of `minutebench`."""
