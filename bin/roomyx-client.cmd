@echo off
rem The same as `roomyx client`. Without `call`, each line hands over for good, and the arguments are not expanded twice.
if "%~1"=="--version" "%~dp0roomyx.cmd" --version
if "%~1"=="-v" "%~dp0roomyx.cmd" --version
"%~dp0roomyx.cmd" client %*
