"""A tournament as the host of online matches."""
