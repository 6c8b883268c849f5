"""The local server and the review page."""
