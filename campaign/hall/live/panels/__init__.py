from campaign.hall.live.panels import battle, desk, personal, public, riders, table

PANELS = {
    panel.name: panel
    for module in (public, desk, riders, table, battle, personal)
    for panel in module.PANELS
}
