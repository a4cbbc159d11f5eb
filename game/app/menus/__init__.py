"""The menus: the title, pause, map and settings pages, and the code that draws and navigates them."""
