"""The doctor: checks, a live view of the inputs, and a file for a bug report."""
