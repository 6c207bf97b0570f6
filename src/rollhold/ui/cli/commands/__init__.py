"""Each command parses its arguments, calls the layers below, and prints."""
