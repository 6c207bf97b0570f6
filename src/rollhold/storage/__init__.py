"""The SQLite file that holds games and settings. No other layer imports sqlite3."""
