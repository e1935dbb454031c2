#!/bin/sh
# -I keeps out the settings and packages of any other Python on this laptop.
exec "$(dirname "$0")/python/bin/python3" -I -m campaign.config "$@"
