"""The built-in effects that patterns are made of."""
