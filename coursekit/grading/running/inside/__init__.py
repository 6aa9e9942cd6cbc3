"""What runs beside a student's code. It imports NumPy and `coursekit.bank.attempt` alone."""
