"""`backup.json`: what a backup holds, and which release it needs."""

from pydantic import AwareDatetime, BaseModel

FORMAT_VERSION = 1
MANIFEST = "backup.json"
DATABASE = "database"
HOME_PREFIX = "home/"


class Manifest(BaseModel):
    format: int
    made_by: str
    made_at: AwareDatetime
    database: str  # Django's name for its vendor
    migrations: list[str]
    files: int  # of the home
