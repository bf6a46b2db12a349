"""The use cases for practising: the day's practice, the course, drills, exams and play."""
