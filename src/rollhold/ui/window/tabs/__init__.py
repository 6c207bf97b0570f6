"""The tabs beside the table."""
