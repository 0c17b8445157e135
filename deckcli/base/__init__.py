"""What every layer needs and no game is part of: errors, files, folders and words."""
