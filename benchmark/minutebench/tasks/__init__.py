"""Per task, its examples, prompts and metrics; and the tracks."""
