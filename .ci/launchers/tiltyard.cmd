@echo off
rem -I keeps out the settings and packages of any other Python on this laptop.
"%~dp0python\python.exe" -I -m campaign.config %*
