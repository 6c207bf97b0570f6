"""Every tab but Play."""
