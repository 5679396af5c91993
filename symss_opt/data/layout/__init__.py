"""Where a table's data are: which sheet, below which header, and in which columns."""
