"""The campaign that `serve --demo` makes, whose invented players act by themselves."""
