from campaign.hall.live.panel import register
from campaign.hall.screens.board.panels import board, needs, riders, table

register("board", *board.PANELS, *needs.PANELS, *riders.PANELS, *table.PANELS)
