"""Running answers in the sandbox, and judging outside it what comes back."""
