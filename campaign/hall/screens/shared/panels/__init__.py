from campaign.hall.live.panel import register
from campaign.hall.screens.shared.panels import brackets, clock, following, public

register("shared", *brackets.PANELS, *clock.PANELS, *following.PANELS, *public.PANELS)
