"""The lessons that have an explorer, described once for the dashboard and for plain files."""
