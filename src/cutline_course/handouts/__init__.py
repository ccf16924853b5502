"""Write what students get: notebooks, and the files that go with them."""
