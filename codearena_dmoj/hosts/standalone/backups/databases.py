"""Copying the database as of one moment, with the tools of its own makers."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.db import connection

from codearena_dmoj.errors import BadSetUp


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]).resolve() if connection.vendor == "sqlite" else None


def is_empty() -> bool:
    if (file := sqlite_file()) and not file.exists():  # asking would make the file
        return True
    return not connection.introspection.table_names()


def dump(target: Path) -> None:
    if sqlite_file():
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(target)])
    else:
        _postgres("pg_dump", "--format=custom", f"--file={target}")


def load(dumped: Path) -> None:
    """All or nothing. Raises ValueError if SQLite finds the file damaged."""
    if not (file := sqlite_file()):
        _postgres("pg_restore", "--single-transaction", "--no-owner", "--no-privileges", str(dumped))
        return
    try:
        with closing(sqlite3.connect(dumped)) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise ValueError(f"its database is unsound: {verdict}")
    connection.close()
    shutil.move(dumped, file)


def _postgres(program: str, *arguments: str) -> None:
    from psycopg.conninfo import make_conninfo  # SQLite's users need not have it
    from psycopg.pq import Conninfo

    if not shutil.which(program):
        raise BadSetUp(f"This needs PostgreSQL's {program}. On Debian, install postgresql-client.")
    understood = {option.keyword.decode() for option in Conninfo.get_defaults()}
    address = {
        name: value for name, value in connection.get_connection_params().items() if name in understood
    }
    # Other users can read a command line.
    password = {"PGPASSWORD": address.pop("password")} if "password" in address else {}
    command = [program, "--no-password", f"--dbname={make_conninfo(**address)}", *arguments]
    ran = subprocess.run(command, env=os.environ | password, capture_output=True, text=True, errors="replace")
    if ran.returncode:
        raise BadSetUp(f"{program} failed: {ran.stderr.strip()}")
