"""What the terminal can show. This is apart from output.py, which takes 3 MiB to load rich."""

import sys


def can_print(text: str) -> bool:
    """Whether standard output's encoding has all of these characters."""
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, "replace").decode(encoding) == text
