"""The title, the pause menu and the pages that they lead to."""
