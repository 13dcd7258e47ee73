"""Teaches lldb about Holdfast: lldb -o 'command script import PREFIX/lib/holdfast/holdfast_lldb.py' ./program"""
import sys
from pathlib import Path
from typing import Any

# Compiled modules would be files in the installation that no package owns.
sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parent / "debugger"))
import hf_lldb  # noqa: E402


def __lldb_init_module(debugger: Any, session: dict[str, Any]) -> None:
    # lldb finds the functions and classes that it is told of by their names in the session.
    session["hf_lldb"] = hf_lldb
    hf_lldb.install(debugger)
