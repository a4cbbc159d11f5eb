"""The built-in classes of level object."""
