"""The review page: its app, and the static files that the browser runs."""
