"""The Discord surface: commands, panels, posts and their delivery."""
