"""Loads a project's own Python, checks what it declares, and reports its errors."""
