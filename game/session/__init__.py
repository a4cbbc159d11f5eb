"""A running game: its log, snapshots, scripts and traces."""
