"""Scene questions over boxes: a few operations, composed through `Which`."""

from roomwise.tools.scene import contents, fit, position, shell, sizes

__all__ = ["contents", "fit", "position", "shell", "sizes"]
