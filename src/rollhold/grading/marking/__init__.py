"""The results of grading, the teacher's own points, and gradebooks."""
