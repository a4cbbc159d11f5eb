"""Bots that fight any boss using only a player's input. Start with `bot.Bot`."""
