"""Many fights of a bot against a boss, and what they add up to."""
