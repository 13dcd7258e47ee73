"""Teaches gdb about Holdfast: gdb -x PREFIX/lib/holdfast/holdfast-gdb.py ./program"""
import sys
from pathlib import Path

# Compiled modules would be files in the installation that no package owns.
sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).expanduser().resolve().parent / "debugger"))
import hf_gdb  # noqa: E402

hf_gdb.install()
