from dataclasses import dataclass

from campaign.services.cast import Cast
from jousts.models import Joust
from jousts.services.proclamations import Terms


@dataclass(frozen=True)
class Proclamation:
    """A joust's proclamation, ready to show. It holds no replies."""

    pk: int
    terms: Terms
    hosts: str
    invited: str
    is_amended: bool
    is_cancelled: bool

    @classmethod
    def of(cls, joust: Joust, cast: Cast) -> "Proclamation":
        terms = Terms.of(joust.notice)
        is_amended = not joust.is_draft and joust.notice.action_id != joust.announcement.action_id
        hosts, invited = terms.hosted_by(cast), terms.invited(cast)
        return cls(joust.pk, terms, hosts, invited, is_amended, joust.is_cancelled)
