"""The arena's side of `testgen`: cached replies, versions of a problem's tests, and who loses by them."""
