"""The child process for a solution in Python. `java` beside it has the same parts for Java."""
