import gc
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone
from tqdm import tqdm
from watchfiles import watch

from apps.hands.folders import Reader, files_under, is_history
from apps.hands.importing import Batch, Imported, in_parts
from apps.hands.presenters.imports import import_report
from apps.players.models import Player
from pokermath.histories.reading import Piece

_AWAY_FROM_THE_TABLE = (
    "pokerweb is for study away from the table. Most rooms forbid solvers and charts during play, "
    "so look at your hands once the session is over."
)


class Command(BaseCommand):
    help = f"Add the hands in files, zips and folders to an account. {_AWAY_FROM_THE_TABLE}"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="+", type=Path)
        parser.add_argument("--user", required=True, metavar="NAME", help="the account's name")
        parser.add_argument("--watch", action="store_true", help="keep reading as hands are added")
        parser.add_argument("--hero", default="", help="your screen name, if the hands don't say")

    def handle(self, *args: Any, paths: list[Path], user: str, hero: str, **options: Any) -> None:
        paths = [path.expanduser().resolve() for path in paths]
        if missing := [path for path in paths if not path.exists()]:
            raise CommandError(f"There is no file or folder {missing[0]}.")
        self._player, self._hero = _player_called(user), hero
        self._reader = Reader(options["watch"])
        gc.set_threshold(50_000)  # or a tenth of the time goes on looking for garbage
        # The watch starts first, so that no hand can be written unseen between the two.
        changes = self._changes(paths) if options["watch"] else iter(())
        next(changes, None)
        imported = self._import(_with_a_bar(files_under(paths)))
        self.stdout.write(import_report(imported) or "No hands were found.")
        if imported.added:
            self.stdout.write("The site grades them while it runs.")
        if options["watch"]:
            self.stdout.write(f"Watching for new hands. Ctrl+C stops. {_AWAY_FROM_THE_TABLE}")
        self.stdout.flush()
        for files in filter(None, changes):
            imported = self._import(files)
            imported.repeated = 0  # each file's last hand is read again
            if imported.added or imported.completed or imported.skipped:
                self.stdout.write(import_report(imported))
                self.stdout.flush()

    def _import(self, files: Iterable[Path]) -> Imported:
        imported, began, reader = Imported(), timezone.now(), self._reader
        pieces: Iterator[Piece] = (piece for file in files for piece in reader.new_in(file))
        for part in in_parts(pieces):
            Batch.read(part, self._hero).store(self._player.pk, imported, began=began)
        imported.unread, reader.unread = reader.unread, []
        while reader.faults:
            self.stderr.write(reader.faults.pop(0))
        return imported

    def _changes(self, paths: list[Path]) -> Iterator[list[Path]]:
        """A room may replace a file, so it is the folders that are watched."""
        folders = {path if path.is_dir() else path.parent for path in paths}
        is_deep = any(path.is_dir() for path in paths)
        for changes in watch(
            *folders, recursive=is_deep, watch_filter=None, rust_timeout=500, yield_on_timeout=True
        ):
            changed = sorted({Path(name) for _, name in changes} | self._reader.unsettled)
            own = [each for each in changed if any(map(each.is_relative_to, paths))]
            yield files_under(
                each for each in own if each in paths or is_history(each) or each.is_dir()
            )


def _player_called(name: str) -> Player:
    call_command("migrate", verbosity=0)  # it may be the first thing to run after an upgrade
    accounts = User.objects.filter(username__iexact=name)
    if not (user := accounts.filter(username=name).first() or accounts.first()):
        raise CommandError(
            f"There is no account called {name}. Make one on the site, at /accounts/sign-up/."
        )
    return Player.objects.get_or_create(user=user)[0]


def _with_a_bar(files: list[Path]) -> Iterator[Path]:
    """The bar shows only on a terminal."""
    sizes = [file.stat().st_size for file in files]
    with tqdm(total=sum(sizes), unit="B", unit_scale=True, disable=None, leave=False) as bar:
        for file, size in zip(files, sizes, strict=True):
            yield file
            bar.update(size)
