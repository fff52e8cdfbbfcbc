"""Organizations, people, logins, tokens and who may touch what."""
