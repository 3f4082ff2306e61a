"""What a result says, in words and cells. The terminal, the report and notebooks only lay it out."""
