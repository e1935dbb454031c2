"""What people look at. Each screen has its own addresses, views and panels.

Its templates are in templates/hall/, in a folder of the same name.
"""

WITH_PANELS = (
    *("shared", "desk", "orders", "board", "battles", "referee", "chronicle"),
    *("phone", "herald", "map", "practice"),
)
