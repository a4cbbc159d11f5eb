"""One module for each panel, which exports its class as `PANEL`."""
