@echo off
chcp 65001 >nul
title Guandan
if not exist "%~dp0python\python.exe" goto packed
"%~dp0python\python.exe" -m config start %*
if errorlevel 1 pause
exit /b
:packed
echo 请先解压：右键点击 zip 文件，选择“全部解压缩”，再到解压出来的文件夹里双击本文件。
echo Unpack the zip first: right-click it and choose "Extract All". Then start this file in the new folder.
pause
