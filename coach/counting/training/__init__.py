"""Teaching card counting: the course, the drills, play at the table and the counting exam."""
