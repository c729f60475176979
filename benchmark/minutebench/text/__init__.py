"""Words, sentences and parses, and the text of users' files."""
