"""What many people's recordings add up to. `study.Study` is the way in."""
