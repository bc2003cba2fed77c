"""Keep the import paths of earlier releases working, from the table in `moved.toml`."""

import tomllib
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
MODULES: dict[str, str] = _TABLE["modules"]
NAMES: dict[str, str] = _TABLE["names"]
_FORWARDING = MODULES.keys() | {name.rpartition(".")[0] for name in NAMES}


class MovedModules:
    """An import finder. An old path gives a module that looks up whatever it lacks in the new place."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("kitgen.") or name.removeprefix("kitgen.") not in _FORWARDING:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:  # the path is still in use, by this module or by a package
            spec.loader = _Forwarding(name, spec.origin)
            return spec
        return ModuleSpec(name, _Forwarding(name, ""), is_package=True)


class _Forwarding(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)
        old = self.name.removeprefix("kitgen.")

        def look_up(name: str) -> object:
            if name == "__all__" and old in MODULES:
                renamed = [each.rpartition(".")[2] for each in NAMES if each.rpartition(".")[0] == old]
                return [
                    each for each in dir(import_module(f"kitgen.{MODULES[old]}")) if each[0] != "_"
                ] + renamed
            home, _, now = NAMES.get(f"{old}.{name}", f"{MODULES.get(old, '')}.{name}").rpartition(".")
            # A package's own modules are for the import system to find, and special names are no module's.
            if (
                not home
                or name.startswith("__")
                or PathFinder.find_spec(name, vars(module).get("__path__", []))
            ):
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return getattr(import_module(f"kitgen.{home}"), now)

        vars(module)["__getattr__"] = look_up
