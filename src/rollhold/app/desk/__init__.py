"""The desk at which a teacher marks a class, with no screen."""
