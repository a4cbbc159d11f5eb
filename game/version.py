"""The version of Trisoul."""

VERSION = "0.1.0"
