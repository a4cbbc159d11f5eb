"""What the lab found, as tables and plots. The terminal, the HTML page and the editor all show the same ones."""
