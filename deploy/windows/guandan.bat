@"%~dp0python\python.exe" -m config %*
