"""From predictions to estimates, intervals, verdicts and choices."""
