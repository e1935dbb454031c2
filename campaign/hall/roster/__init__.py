"""The cast list, from a spreadsheet to seats: read it, plan the changes, then make them."""
