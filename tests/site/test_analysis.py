from tests.contracts.analysis import AnalysisContract


class TestSite(AnalysisContract):
    pass
