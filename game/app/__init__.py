"""The window, the devices and the commands that a player's build has."""
