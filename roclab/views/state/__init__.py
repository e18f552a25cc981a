"""What is kept for one visitor between runs. Nothing here is shared."""
