from enum import StrEnum


class Backing(StrEnum):
    """Whom a rider rides for, and whose purse their stake comes from (W9)."""

    SELF = "self"
    HOUSE = "house"
    HOUSE_PURSE = "house_purse"
    ALLIANCE = "alliance"
    ALLIANCE_PURSE = "alliance_purse"

    @property
    def body(self) -> str:
        return self.removesuffix("_purse")

    @property
    def body_pays(self) -> bool:
        return self.endswith("_purse")

    @property
    def label(self) -> str:
        if self is Backing.SELF:
            return "Themself"
        body = "House" if self.body == "house" else self.body
        return f"Their {body}, from {'its' if self.body_pays else 'their own'} purse"


# Only Control can stake the purse of a House or an alliance (W13).
FROM_OWN_PURSE = [backing for backing in Backing if not backing.body_pays]
