"""Makes the shipped fonts, images and sounds. Run it as `python -m scripts.art`."""
