"""The projector's own panels. Each is empty, and reads nothing, outside the phases that show it."""

from campaign.hall.live.panels.herald import day, standings, takeovers

PANELS = [*day.PANELS, *standings.PANELS, *takeovers.PANELS]
