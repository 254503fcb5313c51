"""The history's pages, and its ways in and out."""
