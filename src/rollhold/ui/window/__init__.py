"""The window. No other layer imports Qt."""
