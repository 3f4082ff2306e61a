"""What the text in a column's cells means: numbers, dates, booleans or just text."""
