"""What the commands and the assets do."""
