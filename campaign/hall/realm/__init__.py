"""The map.

`layout` finds each region a position, and `territories` draws land round those. An `Atlas` holds
both, and only set-up changes it. A `Realm` adds who holds what, now or as a round ended.
"""
