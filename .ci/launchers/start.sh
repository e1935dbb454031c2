#!/bin/sh
exec sh "$(dirname "$0")/tiltyard" open
