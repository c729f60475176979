"""Abstracts by dependency graph fusion (Banerjee, Mitra and Sugiyama, 2015), a module a step."""
