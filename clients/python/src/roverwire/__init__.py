"""Drive Roverwire's rovers from Python: subclass `Rover`, and pass the class to `serve`."""

from .command import argument_parser, serve
from .pins import Contact, Input, Output
from .rover import Event, Rover
from .server import Server

__all__ = ["Contact", "Event", "Input", "Output", "Rover", "Server", "argument_parser", "serve"]
