"""The coverage report as one self-contained HTML page."""
