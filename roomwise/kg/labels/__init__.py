"""Labels that a model or a person gave to nodes. They are kept beside what rooms and files state, never in it."""
