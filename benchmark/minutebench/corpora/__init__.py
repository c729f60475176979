"""Downloads, and one reader per corpus."""
