"""What the right play is and why: charts, action values, grading and explanations."""
