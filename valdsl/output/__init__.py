"""Ways to show a plan or a record."""
