"""The operating room: its cameras, the people that they see, and their tracks on the floor."""
