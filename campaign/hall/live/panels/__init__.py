from campaign.hall.live.panels import battle, desk, personal, public, riders, table

PANELS = {
    panel.name: panel
    for panels in (
        public.PANELS,
        desk.PANELS,
        riders.PANELS,
        table.PANELS,
        battle.PANELS,
        personal.PANELS,
    )
    for panel in panels
}
