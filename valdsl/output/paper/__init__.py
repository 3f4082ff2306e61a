"""What goes into a paper: the methods paragraph, its references, and tables."""
