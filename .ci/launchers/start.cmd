@echo off
title Tiltyard
if not exist "%~dp0python\python.exe" goto still_zipped
echo Starting Tiltyard. Leave this window open while you play.
call "%~dp0tiltyard.cmd" open
if errorlevel 1 pause
exit /b

:still_zipped
echo Unpack the whole zip file first: right-click it, and choose Extract All.
pause
