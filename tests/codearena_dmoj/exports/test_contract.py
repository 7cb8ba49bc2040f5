from tests.contracts.export import ExportContract


class TestStandaloneExport(ExportContract):
    pass
