"""Language models, local or behind an API: one prompt builder, cache and way to resume."""
