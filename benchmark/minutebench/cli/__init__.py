"""The commands. Each imports its job when it runs, to keep start-up short."""
