"""Culling methods and their settings."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from . import _core
from ._calls import StrPath, encoded

SettingValue = bool | int | float | StrPath
Settings = Mapping[str, SettingValue]


def setting_text(value: SettingValue) -> str:
    """A value as `--set` takes it."""
    return str(value).lower() if isinstance(value, bool | np.bool_) else str(value)


def assignments(settings: Settings | None) -> list[str]:
    if not isinstance(settings, Mapping | None):
        raise TypeError(f"settings are a dictionary such as {{'mip.offset': -1}}, not {settings!r}")
    return [f"{key}={setting_text(value)}" for key, value in (settings or {}).items()]


class Recipe:
    """A culling method with all its settings. Two recipes are equal if their TOML is.

    Args:
        source: A built-in name or a TOML file.
        settings: Overrides, such as `{"mip.offset": -1}`; `settings_reference` lists them.
        name: What results call it. Default: the source's name.
    """

    def __init__(
        self,
        source: StrPath = "two-phase",
        settings: Settings | None = None,
        *,
        name: str | None = None,
    ) -> None:
        self._source = encoded(source)
        self._overrides = assignments(settings)
        self._handle = _core.load_recipe(self._source, self._overrides).changed([], name)

    @classmethod
    def from_toml(cls, text: str) -> "Recipe":
        """Read a recipe from the text of its file."""
        recipe = cls.__new__(cls)
        recipe._handle = _core.parse_recipe(text).changed([], None)
        recipe._source, recipe._overrides = b"two-phase", recipe._handle.differences()
        return recipe if recipe.name else recipe.replace(name="recipe")

    def replace(self, settings: Settings | None = None, *, name: str | None = None) -> "Recipe":
        """Return a copy with other settings or another name."""
        added = assignments(settings)
        copy = Recipe.__new__(Recipe)
        copy._source = self._source
        copy._overrides = self._overrides + added
        copy._handle = self._handle.changed(added, name)
        return copy

    @property
    def name(self) -> str:
        return self._handle.name()

    @property
    def description(self) -> str:
        return self._handle.description()

    @property
    def settings(self) -> dict[str, str]:
        """The settings that differ from `two-phase`, as `--set` takes them."""
        pairs = (assignment.partition("=") for assignment in self._handle.differences())
        return {key: value for key, _, value in pairs}

    def to_toml(self) -> str:
        """Every setting, as a recipe file holds it."""
        return self._handle.to_toml()

    def save(self, file: StrPath) -> None:
        """Write a file that `--recipe` and `Recipe` read."""
        self._handle.save(Path(file))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Recipe) and self.to_toml() == other.to_toml()

    def __hash__(self) -> int:
        return hash(self.to_toml())

    def __getstate__(self) -> tuple[bytes, list[str], str]:
        return self._source, self._overrides, self.to_toml()

    def __setstate__(self, state: tuple[bytes, list[str], str]) -> None:
        self._source, self._overrides, toml = state
        self._handle = _core.parse_recipe(toml)

    def __repr__(self) -> str:
        return f"<cullcheck.Recipe {self.name}: {self.settings or 'the default settings'}>"


RecipeLike = Recipe | StrPath


def as_recipe(recipe: RecipeLike, settings: Settings | None = None) -> Recipe:
    return recipe.replace(settings) if isinstance(recipe, Recipe) else Recipe(recipe, settings)


def recipes() -> dict[str, Recipe]:
    """The built-in recipes, by name."""
    return {name: Recipe(name) for name in _core.builtin_recipe_names()}


def settings_reference() -> str:
    """Every setting with its values and meaning, as a Markdown table."""
    return _core.settings_reference()
