"""Speed and memory targets, each a ratio of two figures that are measured in the same run."""
