"""Speed and steadiness, each as a ratio to something measured in the same run."""
