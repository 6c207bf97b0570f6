"""The SQLite file of games and settings. The only importer of sqlite3."""
