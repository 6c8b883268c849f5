"""How each editable syntax spells a frame, and where in a file a new one goes."""
