"""The built-in effects, conditions and actions. They import `game.api` alone, just as a plug-in does."""
