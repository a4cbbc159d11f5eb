"""The mixer, whose events open hitboxes."""
