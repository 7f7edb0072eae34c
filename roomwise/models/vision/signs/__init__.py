"""Finds signs in pictures: `detector` is the way in, and `careful` is the slower, surer look at a still picture."""
