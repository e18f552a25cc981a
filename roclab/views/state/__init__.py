"""What is kept for one visitor between runs. Visitors share none of it."""
