"""Sittings: the day's practice, the course, drills, exams and play."""
