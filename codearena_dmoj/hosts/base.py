"""What the commands and the checks need of a host, beyond what the arena's rules do."""

import os
from abc import abstractmethod
from collections.abc import Iterator

from codearena_dmoj.core.host import Host
from codearena_dmoj.hosts.diagnosis import Diagnosis


class InstalledHost(Host):
    def judges_here(self) -> bool:
        """Whether a command gives verdicts itself, and needs no other process for them."""
        return False

    def has_tests(self, code: str) -> bool:
        """Whether a bundle's files are there. It does not read them."""
        folder = self.bundle_folder(code)
        return os.access(folder / "problem.yml", os.R_OK) and any(folder.glob("data-*.zip"))

    def install(self) -> None:
        """Called once, as Django starts."""

    @abstractmethod
    def prepare(self) -> None:
        """Makes sure that the tables are those of this release."""

    @abstractmethod
    def diagnose(self, tests_languages: bool) -> Iterator[Diagnosis]:
        """Its own part of the slow checks. The languages' self-tests are the slowest."""
