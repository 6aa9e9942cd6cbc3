"""The results folder: grades.csv, marks.csv and the pages."""
