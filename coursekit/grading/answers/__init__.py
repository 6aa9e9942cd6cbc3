"""Finding each answer, and the code that it needs, in a student's cells. Nothing is run."""
