"""Patterns, hits and statuses, which work the same for every actor."""
