"""The paper's study run again: every table, with our figures beside the printed ones."""
