import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from apps.operations.backups import has_data_to_lose, restore_backup


class Command(BaseCommand):
    help = "Replace everything that the site stores with a backup's contents: all, or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="from `pokerweb backup`, or - for standard input")
        parser.add_argument(
            "--replace", action="store_true", help="even if there are accounts or history"
        )

    def handle(self, file: str, replace: bool, **_: Any) -> None:
        call_command("migrate", verbosity=0)
        if has_data_to_lose() and not replace:
            raise CommandError("This site has accounts or history. To replace them, add --replace.")
        try:
            with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as opened:
                rows = restore_backup(opened)
        except Exception as error:  # a damaged file can fail in any layer, and each rolls back
            raise CommandError(f"Nothing was changed. {file} can't be restored: {error}") from error
        self.stdout.write(f"Restored {rows:,} rows.")
