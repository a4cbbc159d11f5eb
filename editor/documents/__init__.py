"""Edits, saves and the file watcher."""
