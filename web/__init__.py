"""The read-only web app: pages, the JSON API, and other programs' protocols."""
