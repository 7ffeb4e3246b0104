"""Build the wheel, install it away from the checkout, and use the site that it serves."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
PAGES = [
    "/",
    "/equity/",
    "/hands/",
    "/spot/",
    "/icm/examples/heads-up/",
    "/admin/",
    "/postflop/spots/dry-ace-high/",
    "/pushfold/charts/",
    "/pushfold/",
    "/pushfold/nash/",
    "/pushfold/guide/",
]


def install(folder: Path) -> Path:
    def run(*command: object) -> None:
        subprocess.run(list(map(str, command)), check=True, cwd=folder, stdout=subprocess.DEVNULL)

    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    run(sys.executable, "-m", "venv", "venv")
    wheel = next(folder.glob("*.whl"))
    run("venv/bin/pip", "install", "--no-compile", "--constraint", ROOT / "constraints.txt", wheel)
    return folder / "venv/bin/pokerweb"


def use(site: str) -> None:
    def get(path: str) -> str:
        with build_opener(ProxyHandler({})).open(site + path, timeout=60) as reply:
            return str(reply.read().decode())

    linked = {path for page in PAGES for path in re.findall(r'"(/static/[^"]+)"', get(page))}
    assert linked, "the pages link to no static files"
    assert all(get(path) for path in linked)
    aces = json.loads(get("/api/v1/equity/?p=AA&p=KK"))["players"][0]
    assert round(aces["equity"], 4) == 0.8195, aces


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(install(Path(folder))), "serve", "--port", "0"]
        environment = {**os.environ, "POKERWEB_DATA_DIR": f"{folder}/data"}
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout
                address = re.search(r"(http\S+)/", server.stdout.readline())
                assert address, "the server didn't start"
                use(address[1])
            finally:
                server.terminate()
    print("The wheel serves the site.")


if __name__ == "__main__":
    main()
