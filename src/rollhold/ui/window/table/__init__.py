"""The Play tab and its parts."""
