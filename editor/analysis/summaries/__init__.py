"""The lab's results as tables and charts. The terminal, the HTML page and the editor all show the same ones."""
