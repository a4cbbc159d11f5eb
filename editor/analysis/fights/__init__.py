"""Runs batches of fights between a bot and a boss, and adds up their results."""
