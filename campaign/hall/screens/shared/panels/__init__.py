from campaign.hall.live.panel import register
from campaign.hall.screens.shared.panels import brackets, clock, public

register("shared", *brackets.PANELS, *clock.PANELS, *public.PANELS)
