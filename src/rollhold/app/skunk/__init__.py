"""Skunk for a class: its table, what each screen shows, and the lesson that follows a game."""
