"""Find and read a course's files: its folder, its contents, its notebooks and their code."""
