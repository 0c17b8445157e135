"""A module for each job that a user has. The CLI, the editor and `api` all call these."""
