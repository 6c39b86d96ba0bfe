"""Statistics, tables, plots and HTML."""
