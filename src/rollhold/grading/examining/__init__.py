"""Tries a handout's cases on one student's class. Nothing here names a method of any handout."""
