"""Finds a student's class, and runs it in a child process: Java or Python, in a sandbox."""
