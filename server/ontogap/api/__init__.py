"""The public calls, one module for each job. The ontogap package exports them."""
