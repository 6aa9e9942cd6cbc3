"""What was handed in: archives, whose files are whose, and the file that counts."""
