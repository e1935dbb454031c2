from campaign.hall.live.panels import control, personal, public

PANELS = {panel.name: panel for panel in (*public.PANELS, *control.PANELS, *personal.PANELS)}
