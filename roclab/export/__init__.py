"""Results as things to take away: text, JSON, tables and the offline report."""
