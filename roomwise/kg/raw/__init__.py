"""Queries that other people write: read-only, bounded in time and size, and kept from the network and files."""
