"""A recipe for each shipped model: a module or package with `train(data, encoder)`, which writes the weights."""
