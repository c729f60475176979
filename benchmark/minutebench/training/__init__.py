"""How the models and tables that ship in the package are made."""
