"""What a picture does to the eye: where it draws attention, and how the room in it comes across."""
