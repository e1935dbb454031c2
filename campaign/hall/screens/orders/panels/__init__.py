from campaign.hall.live.panel import register
from campaign.hall.screens.orders.panels import houses, inbox, slips

register("orders", *houses.PANELS, *inbox.PANELS, *slips.PANELS)
