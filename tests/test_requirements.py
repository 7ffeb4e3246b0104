"""What pip would be asked for on each supported platform."""

import tomllib

import pytest
from packaging.requirements import Requirement

from tests.programs import ROOT

NEEDS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
PINS = (ROOT / "constraints.txt").read_text().splitlines()
LINUX = {"sys_platform": "linux", "platform_machine": "x86_64"}
INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}
WINDOWS_ON_ARM = {"sys_platform": "win32", "platform_machine": "ARM64"}


def asked_for(lines, name, platform):
    found = (each for each in map(Requirement, lines) if each.name == name)
    return [each for each in found if not each.marker or each.marker.evaluate(platform)]


def allows(lines, name, version, platform):
    return all(version in each.specifier for each in asked_for(lines, name, platform))


def test_htmx_2_is_in_every_allowed_django_htmx():
    assert not allows(NEEDS, "django-htmx", "1.27.0", LINUX)


@pytest.mark.parametrize(("platform", "has_wheel"), [(LINUX, True), (WINDOWS_ON_ARM, False)])
def test_psycopgs_binary_is_asked_for_only_where_it_exists(platform, has_wheel):
    assert any(each.extras for each in asked_for(NEEDS, "psycopg", platform)) == has_wheel


@pytest.mark.parametrize(("platform", "is_held_back"), [(LINUX, False), (INTEL_MAC, True)])
def test_only_intel_macs_keep_to_the_last_numba_with_wheels_for_them(platform, is_held_back):
    assert allows(PINS, "numba", "0.62.1", platform) == is_held_back
