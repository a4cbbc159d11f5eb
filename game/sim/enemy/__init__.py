"""Enemies, run by the state machine in their file."""
