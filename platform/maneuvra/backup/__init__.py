"""`maneuvra backup` and `restore`: the database and the stored files, in one folder."""
