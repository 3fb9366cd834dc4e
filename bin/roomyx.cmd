@echo off
rem Runs roomyx on Windows, on the Java runtime that came with it if there is one. In a checkout it runs the jar that was last built.
setlocal EnableExtensions DisableDelayedExpansion

set "ROOMYX_JAVA="
if defined JAVA_HOME set "ROOMYX_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if not defined JAVA_HOME for %%j in (java.exe) do set "ROOMYX_JAVA=%%~$PATH:j"
if exist "%~dp0..\runtime\bin\java.exe" set "ROOMYX_JAVA=%~dp0..\runtime\bin\java.exe"
if not defined ROOMYX_JAVA goto no_java
if not exist "%ROOMYX_JAVA%" goto no_java

set "ROOMYX_JAR=%~dp0..\lib\roomyx.jar"
if exist "%~dp0..\pom.xml" set "ROOMYX_JAR=%~dp0..\target\roomyx.jar"
if not exist "%ROOMYX_JAR%" goto no_jar

rem java.exe would damage characters outside the system's code page and expand wildcards, so the arguments go in a variable.
rem The line has no quotes of its own, which would turn the user's inside out.
set ROOMYX_COMMAND_LINE=%*
"%ROOMYX_JAVA%" -XX:-UsePerfData -Xlog:disable -XX:+UseSerialGC -XX:TieredStopAtLevel=1 %ROOMYX_JAVA_OPTS% -jar "%ROOMYX_JAR%"
exit /b %ERRORLEVEL%

:no_java
echo roomyx needs Java 17 or later. Put java on PATH or set JAVA_HOME, or use roomyx's archive for this system, which has its own. 1>&2
exit /b 1

:no_jar
echo There is no "%ROOMYX_JAR%". In a checkout, build it with ./mvnw -Dquick -DskipTests package in Git Bash. 1>&2
exit /b 1
