"""What each handout requires, and how a solution is judged. Each handout has a folder."""
