"""How alike a phrase and a name are, and the search for the best."""
