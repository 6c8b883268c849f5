"""Learning from labelled text: its wordings, how far each name can be trusted, and a neural tagger."""
