"""One module for each panel, which it offers as `PANEL`."""
