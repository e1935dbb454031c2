"""The projector's own panels. Each is empty, and reads nothing, outside the phases that show it."""

from campaign.hall.live.panel import register
from campaign.hall.screens.herald.panels import day, standings, takeovers

register("herald", *day.PANELS, *standings.PANELS, *takeovers.PANELS)
