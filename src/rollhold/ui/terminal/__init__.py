"""Text on a terminal, and a game played there."""
