"""pip checks the pins only for the platform that it runs on, and lets an unpinned package by."""

import tomllib
from itertools import chain

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.programs import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
NEEDS = [*PROJECT["dependencies"], *chain(*PROJECT["optional-dependencies"].values())]
PINS = (ROOT / "constraints.txt").read_text().splitlines()


def on_platform(lines, system, machine):
    platform = {"sys_platform": system, "platform_machine": machine}
    for each in map(Requirement, lines):
        if not each.marker or each.marker.evaluate(platform):
            yield canonicalize_name(each.name), each.specifier


@pytest.mark.parametrize(
    "platform", ["linux x86_64", "darwin arm64", "darwin x86_64", "win32 AMD64", "win32 ARM64"]
)
def test_every_requirement_is_pinned_to_a_version_that_it_allows(platform):
    pinned = {name: str(pin).strip("=") for name, pin in on_platform(PINS, *platform.split())}
    for name, allowed in on_platform(NEEDS, *platform.split()):
        assert name in pinned
        assert pinned[name] in allowed, name
