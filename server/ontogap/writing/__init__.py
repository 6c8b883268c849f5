"""Adding terms to an author's file without touching a line that is already there."""
