"""Bots that fight any boss with a player's buttons. `bot.Bot` is the way in."""
