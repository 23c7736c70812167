"""Answers for a Python interpreter, in the lines that locate.sh describes."""

import importlib.util
import os
import site
import sys
import time

COMPILE_SECONDS = 40


def compile_packages_of_uv() -> None:
    """Unlike pip, uv leaves that to the first import. A bot cannot save the result, and would pay for it in each move."""
    settings = os.path.join(sys.prefix, "pyvenv.cfg")
    if not os.path.isfile(settings):
        return
    with open(settings, "rb") as lines:
        if not any(line.startswith(b"uv =") for line in lines):
            return
    import compileall

    deadline = time.monotonic() + COMPILE_SECONDS
    for packages in site.getsitepackages():
        for folder, _, names in os.walk(packages):
            if time.monotonic() > deadline:
                return
            for name in names if os.access(folder, os.W_OK) else []:
                compileall.compile_file(os.path.join(folder, name), quiet=2)


compile_packages_of_uv()
print("path", sys.executable)
print("version Python", sys.version.split()[0])
print("read", os.path.join(sys.prefix, "pyvenv.cfg"))
print("read /etc/python%d.%d" % sys.version_info[:2])
for prefix in {sys.prefix, sys.base_prefix}:
    print("read", os.path.join(prefix, "lib"))
    print("read", os.path.join(prefix, "lib64"))
for folder in site.getsitepackages():
    print("read", folder)
if site.ENABLE_USER_SITE and os.path.isdir(site.getusersitepackages()):
    print("read", site.getusersitepackages())
    print("env PYTHONUSERBASE=" + site.getuserbase())
print("env PYTHONHASHSEED=0")
if not importlib.util.find_spec("numpy"):
    print("lacks numpy")
