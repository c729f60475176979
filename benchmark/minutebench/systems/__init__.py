"""Cards, output files, and one module or folder per kind of system."""
