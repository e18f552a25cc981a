"""The pages. Each reads like its screen, and holds no arithmetic."""
