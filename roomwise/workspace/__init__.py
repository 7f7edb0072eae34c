"""`Roomwise`, the one public class. Every front end calls it. Each module here gives it one group of methods."""

from roomwise.workspace.adding import Adding
from roomwise.workspace.asking import Asking
from roomwise.workspace.classifying import Classifying
from roomwise.workspace.feeling import Feeling
from roomwise.workspace.laying_out import LayingOut
from roomwise.workspace.looking import Looking
from roomwise.workspace.querying import Querying
from roomwise.workspace.reviewing import Reviewing
from roomwise.workspace.searching import Searching
from roomwise.workspace.signs import Signs
from roomwise.workspace.sources import Id, Source, Upload, hinted
from roomwise.workspace.training import Training

__all__ = ["Id", "Roomwise", "Source", "Upload", "hinted"]


class Roomwise(
    Adding,
    Searching,
    Asking,
    Classifying,
    Reviewing,
    Feeling,
    LayingOut,
    Looking,
    Querying,
    Signs,
    Training,
):
    """Answers questions about rooms, and keeps them in a graph store. Safe to share between threads.

    A `room` is a stored room's name or id, a project's name, a file, a `Room`, or a room file's contents.
    """
