"""What each handout requires, as data: its methods, its requirements, and cases that try them."""
