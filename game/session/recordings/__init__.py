"""Recordings: a game in one small file that every later release opens."""
