"""Asking: the sitting and its ports, the exercises, and drills, exams and play."""
