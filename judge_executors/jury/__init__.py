"""Running a problem's own checker, interactor and input validators, each in a sandbox of its own."""
