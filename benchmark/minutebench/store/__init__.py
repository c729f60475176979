"""The root's files, Parquet and DuckDB."""
