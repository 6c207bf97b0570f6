"""Parts that the whole window shares: the theme, widgets, keys and the background worker."""
