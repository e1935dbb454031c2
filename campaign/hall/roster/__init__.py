"""The cast list, from a spreadsheet to seats.

`files` turns bytes into a grid of text, `reading` turns the grid into a roster, `planning` compares
that with the campaign, and `importing` makes the changes. Wherever there is more than one way to go
on, the middle two ask `answers`, which takes the likely way unless it has been told another.
"""
