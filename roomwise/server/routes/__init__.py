"""The API. A module here has an `api` blueprint, and `MODELS` if it refers to any by name."""
