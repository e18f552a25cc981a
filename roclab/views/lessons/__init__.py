"""The lessons under Learn."""
