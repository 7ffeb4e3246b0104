import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from apps.operations.backups import LaterReleaseError, save_backup, write_backup
from apps.operations.backups.targets import precious_contents


class Command(BaseCommand):
    help = "Write everything that the site stores to a file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="such as backup.jsonl.gz, or - for standard output")

    def handle(self, file: str, **_: Any) -> None:
        try:
            if file != "-" and (held := precious_contents(Path(file))):
                raise CommandError(f"{file} is {held}. Give the backup another name.")
            rows = write_backup(sys.stdout.buffer) if file == "-" else save_backup(Path(file))
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from None
        except DatabaseError as error:
            cause = "Are POKERWEB_DATA_DIR and DATABASE_URL those of a site that has been started?"
            raise CommandError(f"Can't read the database: {error}. {cause}") from None
        except LaterReleaseError as error:
            raise CommandError(f"Can't read the database: {error}.") from None
        self.stderr.write(f"Backed up {rows:,} rows.", str)
