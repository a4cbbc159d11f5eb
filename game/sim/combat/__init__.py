"""What every fighter shares: patterns, effects, statuses and the path of a hit."""
