"""Contest packages: problems with their jury's checkers, interactors, groups and programs."""
