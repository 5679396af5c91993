"""Speed and memory, each figure as a ratio to a peer in the same run."""
