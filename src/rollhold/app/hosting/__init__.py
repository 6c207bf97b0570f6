"""Tables for guests on other devices: who sits where, and who may do what. No networking."""
