"""The networks that look at pictures. They need the `vision` extra, and load at first use."""
