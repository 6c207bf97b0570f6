"""Submissions in, results out.

A student's class runs in a child process, which only does as it is told and says what it saw.
All judging happens here, where the student's code cannot reach.
"""
