"""Every kind of part, with its pins: `Treads("tracks").left` is the input `left` of the part named `tracks`.

`roverwire catalog --bindings python` writes this file, and a test keeps it current.
"""

from .pins import ANY, BOOL, CONTACTS, NUMBER, TEXT, TRIGGER, Duplex, Input, Output


class And:
    """And: `and`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", BOOL)
        self.b = Input(name, "b", BOOL)
        self.out = Output(name, "out", BOOL)
        self.rose = Output(name, "rose", TRIGGER)
        self.fell = Output(name, "fell", TRIGGER)


class Or:
    """Or: `or`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", BOOL)
        self.b = Input(name, "b", BOOL)
        self.out = Output(name, "out", BOOL)
        self.rose = Output(name, "rose", TRIGGER)
        self.fell = Output(name, "fell", TRIGGER)


class Xor:
    """Xor: `xor`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", BOOL)
        self.b = Input(name, "b", BOOL)
        self.out = Output(name, "out", BOOL)
        self.rose = Output(name, "rose", TRIGGER)
        self.fell = Output(name, "fell", TRIGGER)


class Nand:
    """Nand: `nand`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", BOOL)
        self.b = Input(name, "b", BOOL)
        self.out = Output(name, "out", BOOL)
        self.rose = Output(name, "rose", TRIGGER)
        self.fell = Output(name, "fell", TRIGGER)


class Nor:
    """Nor: `nor`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", BOOL)
        self.b = Input(name, "b", BOOL)
        self.out = Output(name, "out", BOOL)
        self.rose = Output(name, "rose", TRIGGER)
        self.fell = Output(name, "fell", TRIGGER)


class Xnor:
    """Xnor: `xnor`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", BOOL)
        self.b = Input(name, "b", BOOL)
        self.out = Output(name, "out", BOOL)
        self.rose = Output(name, "rose", TRIGGER)
        self.fell = Output(name, "fell", TRIGGER)


class Not:
    """Not: `not`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", BOOL)
        self.out = Output(name, "out", BOOL)
        self.rose = Output(name, "rose", TRIGGER)
        self.fell = Output(name, "fell", TRIGGER)


class Compare:
    """Compare: `compare`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", NUMBER)
        self.b = Input(name, "b", NUMBER)
        self.less = Output(name, "less", TRIGGER)
        self.equal = Output(name, "equal", TRIGGER)
        self.greater = Output(name, "greater", TRIGGER)
        self.is_less = Output(name, "is_less", BOOL)
        self.is_equal = Output(name, "is_equal", BOOL)
        self.is_greater = Output(name, "is_greater", BOOL)


class InRange:
    """In Range: `in_range`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", NUMBER)
        self.low = Input(name, "low", NUMBER)
        self.high = Input(name, "high", NUMBER)
        self.out = Output(name, "out", BOOL)
        self.below = Output(name, "below", BOOL)
        self.above = Output(name, "above", BOOL)
        self.rose = Output(name, "rose", TRIGGER)
        self.fell = Output(name, "fell", TRIGGER)


class Expression:
    """Expression: `expression`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", NUMBER)
        self.b = Input(name, "b", NUMBER)
        self.out = Output(name, "out", NUMBER)
        self.is_true = Output(name, "is_true", BOOL)


class Add:
    """Add: `add`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", NUMBER)
        self.b = Input(name, "b", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Subtract:
    """Subtract: `subtract`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", NUMBER)
        self.b = Input(name, "b", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Multiply:
    """Multiply: `multiply`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", NUMBER)
        self.b = Input(name, "b", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Divide:
    """Divide: `divide`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", NUMBER)
        self.b = Input(name, "b", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Remainder:
    """Remainder: `remainder`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", NUMBER)
        self.b = Input(name, "b", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Min:
    """Min: `min`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", NUMBER)
        self.b = Input(name, "b", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Max:
    """Max: `max`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", NUMBER)
        self.b = Input(name, "b", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Absolute:
    """Absolute: `absolute`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", NUMBER)
        self.out = Output(name, "out", NUMBER)


class SquareRoot:
    """Square Root: `square_root`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Round:
    """Round: `round`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Clamp:
    """Clamp: `clamp`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", NUMBER)
        self.low = Input(name, "low", NUMBER)
        self.high = Input(name, "high", NUMBER)
        self.out = Output(name, "out", NUMBER)


class WrapAngle:
    """Wrap Angle: `wrap_angle`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Sine:
    """Sine: `sine`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Cosine:
    """Cosine: `cosine`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Tangent:
    """Tangent: `tangent`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Arcsine:
    """Arcsine: `arcsine`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Arccosine:
    """Arccosine: `arccosine`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Arctangent:
    """Arctangent: `arctangent`."""

    def __init__(self, name: str) -> None:
        self.y = Input(name, "y", NUMBER)
        self.x = Input(name, "x", NUMBER)
        self.out = Output(name, "out", NUMBER)
        self.length = Output(name, "length", NUMBER)


class LookupTable:
    """Lookup Table: `lookup_table`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Random:
    """Random: `random`."""

    def __init__(self, name: str) -> None:
        self.roll = Input(name, "roll", TRIGGER)
        self.low = Input(name, "low", NUMBER)
        self.high = Input(name, "high", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Constant:
    """Constant: `constant`."""

    def __init__(self, name: str) -> None:
        self.value = Input(name, "value", ANY)
        self.out = Output(name, "out", ANY)


class Variable:
    """Variable: `variable`."""

    def __init__(self, name: str) -> None:
        self.set = Input(name, "set", NUMBER)
        self.add = Input(name, "add", NUMBER)
        self.query = Input(name, "query", TRIGGER)
        self.out = Output(name, "out", NUMBER)


class LastingVariable:
    """Lasting Variable: `lasting_variable`."""

    def __init__(self, name: str) -> None:
        self.set = Input(name, "set", NUMBER)
        self.add = Input(name, "add", NUMBER)
        self.query = Input(name, "query", TRIGGER)
        self.out = Output(name, "out", NUMBER)


class Hold:
    """Hold: `hold`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", ANY)
        self.query = Input(name, "query", TRIGGER)
        self.out = Output(name, "out", ANY)


class Latch:
    """Latch: `latch`."""

    def __init__(self, name: str) -> None:
        self.set = Input(name, "set", TRIGGER)
        self.reset = Input(name, "reset", TRIGGER)
        self.toggle = Input(name, "toggle", TRIGGER)
        self.query = Input(name, "query", TRIGGER)
        self.out = Output(name, "out", BOOL)
        self.rose = Output(name, "rose", TRIGGER)
        self.fell = Output(name, "fell", TRIGGER)


class Counter:
    """Counter: `counter`."""

    def __init__(self, name: str) -> None:
        self.up = Input(name, "up", TRIGGER)
        self.down = Input(name, "down", TRIGGER)
        self.reset = Input(name, "reset", TRIGGER)
        self.limit = Input(name, "limit", NUMBER)
        self.count = Output(name, "count", NUMBER)
        self.reached = Output(name, "reached", TRIGGER)


class Memory:
    """Memory: `memory`."""

    def __init__(self, name: str) -> None:
        self.index = Input(name, "index", NUMBER)
        self.write = Input(name, "write", NUMBER)
        self.read = Input(name, "read", TRIGGER)
        self.clear = Input(name, "clear", TRIGGER)
        self.out = Output(name, "out", NUMBER)


class Startup:
    """Startup: `startup`."""

    def __init__(self, name: str) -> None:
        self.start = Output(name, "start", TRIGGER)


class Clock:
    """Clock: `clock`."""

    def __init__(self, name: str) -> None:
        self.seconds = Input(name, "seconds", NUMBER)
        self.tick = Output(name, "tick", TRIGGER)


class Timer:
    """Timer: `timer`."""

    def __init__(self, name: str) -> None:
        self.seconds = Input(name, "seconds", NUMBER)
        self.start = Input(name, "start", TRIGGER)
        self.stop = Input(name, "stop", TRIGGER)
        self.done = Output(name, "done", TRIGGER)


class Stopwatch:
    """Stopwatch: `stopwatch`."""

    def __init__(self, name: str) -> None:
        self.reset = Input(name, "reset", TRIGGER)
        self.seconds = Output(name, "seconds", NUMBER)


class Broadcast:
    """Broadcast: `broadcast`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", ANY)
        self.out = Output(name, "out", ANY)


class Switch:
    """Switch: `switch`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", ANY)
        self.enabled = Input(name, "enabled", BOOL)
        self.out = Output(name, "out", ANY)


class Select:
    """Select: `select`."""

    def __init__(self, name: str) -> None:
        self.condition = Input(name, "condition", BOOL)
        self.if_true = Input(name, "if_true", ANY)
        self.if_false = Input(name, "if_false", ANY)
        self.out = Output(name, "out", ANY)


class Demux:
    """Demux: `demux`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", ANY)
        self.index = Input(name, "index", NUMBER)
        self.out0 = Output(name, "out0", ANY)
        self.out1 = Output(name, "out1", ANY)
        self.out2 = Output(name, "out2", ANY)
        self.out3 = Output(name, "out3", ANY)


class Sequencer:
    """Sequencer: `sequencer`."""

    def __init__(self, name: str) -> None:
        self.next = Input(name, "next", TRIGGER)
        self.reset = Input(name, "reset", TRIGGER)
        self.index = Output(name, "index", NUMBER)
        self.step0 = Output(name, "step0", TRIGGER)
        self.step1 = Output(name, "step1", TRIGGER)
        self.step2 = Output(name, "step2", TRIGGER)
        self.step3 = Output(name, "step3", TRIGGER)


class ModeSwitch:
    """Mode Switch: `mode_switch`."""

    def __init__(self, name: str) -> None:
        self.mode = Input(name, "mode", TEXT)
        self.entered = Output(name, "entered", TEXT)
        self.left = Output(name, "left", TEXT)


class Smooth:
    """Smooth: `smooth`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", NUMBER)
        self.seconds = Input(name, "seconds", NUMBER)
        self.out = Output(name, "out", NUMBER)


class Pid:
    """PID: `pid`."""

    def __init__(self, name: str) -> None:
        self.error = Input(name, "error", NUMBER)
        self.p = Input(name, "p", NUMBER)
        self.i = Input(name, "i", NUMBER)
        self.d = Input(name, "d", NUMBER)
        self.limit = Input(name, "limit", NUMBER)
        self.reset = Input(name, "reset", TRIGGER)
        self.out = Output(name, "out", NUMBER)


class Identity:
    """Identity: `identity`."""

    def __init__(self, name: str) -> None:
        self.index = Output(name, "index", NUMBER)
        self.team = Output(name, "team", TEXT)
        self.team_size = Output(name, "team_size", NUMBER)
        self.team_id = Output(name, "team_id", NUMBER)


class Key:
    """Key: `key`."""

    def __init__(self, name: str) -> None:
        self.held = Output(name, "held", BOOL)
        self.pressed = Output(name, "pressed", TRIGGER)
        self.released = Output(name, "released", TRIGGER)


class Log:
    """Log: `log`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", ANY)


class Splice:
    """Splice: `splice`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", TEXT)
        self.b = Input(name, "b", TEXT)
        self.c = Input(name, "c", TEXT)
        self.d = Input(name, "d", TEXT)
        self.out = Output(name, "out", TEXT)


class SplitText:
    """Split Text: `split_text`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", TEXT)
        self.separator = Input(name, "separator", TEXT)
        self.index = Input(name, "index", NUMBER)
        self.out = Output(name, "out", TEXT)
        self.count = Output(name, "count", NUMBER)


class CompareText:
    """Compare Text: `compare_text`."""

    def __init__(self, name: str) -> None:
        self.a = Input(name, "a", TEXT)
        self.b = Input(name, "b", TEXT)
        self.equal = Output(name, "equal", BOOL)
        self.contains = Output(name, "contains", BOOL)
        self.starts_with = Output(name, "starts_with", BOOL)


class PickContact:
    """Pick Contact: `pick_contact`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", CONTACTS)
        self.index = Input(name, "index", NUMBER)
        self.exists = Output(name, "exists", BOOL)
        self.contact = Output(name, "contact", CONTACTS)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.elevation = Output(name, "elevation", NUMBER)
        self.id = Output(name, "id", NUMBER)
        self.team = Output(name, "team", NUMBER)
        self.kind = Output(name, "kind", TEXT)
        self.closing = Output(name, "closing", NUMBER)
        self.crossing = Output(name, "crossing", NUMBER)


class FilterTeam:
    """Filter Team: `filter_team`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", CONTACTS)
        self.team = Input(name, "team", NUMBER)
        self.exclude = Input(name, "exclude", BOOL)
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.elevation = Output(name, "elevation", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class LeadAim:
    """Lead Aim: `lead_aim`."""

    def __init__(self, name: str) -> None:
        self.target = Input(name, "target", CONTACTS)
        self.shot_speed = Input(name, "shot_speed", NUMBER)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.elevation = Output(name, "elevation", NUMBER)
        self.seconds = Output(name, "seconds", NUMBER)


class Turret:
    """Turret: `turret`."""

    def __init__(self, name: str) -> None:
        self.angle = Input(name, "angle", NUMBER)
        self.elevation = Input(name, "elevation", NUMBER)
        self.pointing = Output(name, "pointing", NUMBER)
        self.aimed = Output(name, "aimed", BOOL)


class Legs:
    """Legs: `legs`."""

    def __init__(self, name: str) -> None:
        self.throttle = Input(name, "throttle", NUMBER)


class Gait:
    """Gait: `gait`."""

    def __init__(self, name: str) -> None:
        self.left = Input(name, "left", NUMBER)
        self.right = Input(name, "right", NUMBER)


class WingMuscle:
    """Wing Muscle: `wing_muscle`."""

    def __init__(self, name: str) -> None:
        self.thrust = Input(name, "thrust", NUMBER)


class Tail:
    """Tail: `tail`."""

    def __init__(self, name: str) -> None:
        self.thrust = Input(name, "thrust", NUMBER)


class Wing:
    """Wing: `wing`."""

    def __init__(self, name: str) -> None:
        self.range = Input(name, "range", NUMBER)
        self.angle = Input(name, "angle", NUMBER)
        self.elevation = Duplex(name, "elevation", NUMBER)
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class Sting:
    """Sting: `sting`."""

    def __init__(self, name: str) -> None:
        self.fire = Input(name, "fire", TRIGGER)
        self.elevation = Input(name, "elevation", NUMBER)
        self.ready = Output(name, "ready", BOOL)
        self.fired = Output(name, "fired", TRIGGER)
        self.heat = Output(name, "heat", NUMBER)


class Jaws:
    """Jaws: `jaws`."""

    def __init__(self, name: str) -> None:
        self.fire = Input(name, "fire", TRIGGER)
        self.elevation = Input(name, "elevation", NUMBER)
        self.ready = Output(name, "ready", BOOL)
        self.fired = Output(name, "fired", TRIGGER)
        self.heat = Output(name, "heat", NUMBER)


class SporeGun:
    """Spore Gun: `spore_gun`."""

    def __init__(self, name: str) -> None:
        self.fire = Input(name, "fire", TRIGGER)
        self.elevation = Input(name, "elevation", NUMBER)
        self.ready = Output(name, "ready", BOOL)
        self.fired = Output(name, "fired", TRIGGER)
        self.heat = Output(name, "heat", NUMBER)


class Stalk:
    """Stalk: `stalk`."""

    def __init__(self, name: str) -> None:
        self.angle = Input(name, "angle", NUMBER)
        self.elevation = Input(name, "elevation", NUMBER)
        self.pointing = Output(name, "pointing", NUMBER)
        self.aimed = Output(name, "aimed", BOOL)


class Eyes:
    """Eyes: `eyes`."""

    def __init__(self, name: str) -> None:
        self.range = Input(name, "range", NUMBER)
        self.width = Input(name, "width", NUMBER)
        self.elevation = Duplex(name, "elevation", NUMBER)
        self.angle = Input(name, "angle", NUMBER)
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class Scent:
    """Scent: `scent`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", CONTACTS)
        self.enemy = Input(name, "enemy", BOOL)
        self.teammate = Input(name, "teammate", BOOL)
        self.projectile = Input(name, "projectile", BOOL)
        self.other = Input(name, "other", BOOL)
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.elevation = Output(name, "elevation", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class Whisker:
    """Whisker: `whisker`."""

    def __init__(self, name: str) -> None:
        self.range = Input(name, "range", NUMBER)
        self.angle = Input(name, "angle", NUMBER)
        self.elevation = Duplex(name, "elevation", NUMBER)
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class Ears:
    """Ears: `ears`."""

    def __init__(self, name: str) -> None:
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.elevation = Output(name, "elevation", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)
        self.tone = Output(name, "tone", NUMBER)


class Buzzer:
    """Buzzer: `buzzer`."""

    def __init__(self, name: str) -> None:
        self.play = Input(name, "play", TRIGGER)
        self.reach = Input(name, "reach", NUMBER)
        self.tone = Input(name, "tone", NUMBER)


class Skin:
    """Skin: `skin`."""

    def __init__(self, name: str) -> None:
        self.hit = Output(name, "hit", TRIGGER)
        self.touching = Output(name, "touching", BOOL)
        self.enemy = Output(name, "enemy", BOOL)
        self.bearing = Output(name, "bearing", NUMBER)


class FrailHeart:
    """Frail Heart: `frail_heart`."""

    def __init__(self, name: str) -> None:
        self.detonate = Input(name, "detonate", TRIGGER)


class SenseOfPlace:
    """Sense Of Place: `sense_of_place`."""

    def __init__(self, name: str) -> None:
        self.x = Output(name, "x", NUMBER)
        self.y = Output(name, "y", NUMBER)
        self.z = Output(name, "z", NUMBER)
        self.heading = Output(name, "heading", NUMBER)
        self.to_ring = Output(name, "to_ring", NUMBER)
        self.ceiling = Output(name, "ceiling", NUMBER)


class SenseOfSpeed:
    """Sense Of Speed: `sense_of_speed`."""

    def __init__(self, name: str) -> None:
        self.speed = Output(name, "speed", NUMBER)
        self.forward = Output(name, "forward", NUMBER)
        self.sideways = Output(name, "sideways", NUMBER)
        self.spin = Output(name, "spin", NUMBER)


class SenseOfTilt:
    """Sense Of Tilt: `sense_of_tilt`."""

    def __init__(self, name: str) -> None:
        self.angle = Output(name, "angle", NUMBER)
        self.rate = Output(name, "rate", NUMBER)


class SenseOfHeight:
    """Sense Of Height: `sense_of_height`."""

    def __init__(self, name: str) -> None:
        self.altitude = Output(name, "altitude", NUMBER)
        self.climb = Output(name, "climb", NUMBER)


class Homing:
    """Homing: `homing`."""

    def __init__(self, name: str) -> None:
        self.x = Input(name, "x", NUMBER)
        self.y = Input(name, "y", NUMBER)
        self.radius = Input(name, "radius", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.distance = Output(name, "distance", NUMBER)
        self.arrived = Output(name, "arrived", BOOL)
        self.reachable = Output(name, "reachable", BOOL)


class HiveMind:
    """Hive Mind: `hive_mind`."""

    def __init__(self, name: str) -> None:
        self.channel = Input(name, "channel", NUMBER)
        self.a = Duplex(name, "a", ANY)
        self.b = Duplex(name, "b", ANY)
        self.c = Duplex(name, "c", ANY)
        self.d = Duplex(name, "d", ANY)
        self.send = Input(name, "send", TRIGGER)
        self.to_all = Input(name, "to_all", BOOL)
        self.received = Output(name, "received", TRIGGER)
        self.sender = Output(name, "sender", NUMBER)
        self.pending = Output(name, "pending", NUMBER)
        self.friendly = Output(name, "friendly", BOOL)


class Regrowth:
    """Regrowth: `regrowth`."""

    def __init__(self, name: str) -> None:
        self.on = Input(name, "on", BOOL)


class EngineSmall:
    """Small Engine: `engine_small`."""

    def __init__(self, name: str) -> None:
        self.throttle = Input(name, "throttle", NUMBER)


class Engine:
    """Engine: `engine`."""

    def __init__(self, name: str) -> None:
        self.throttle = Input(name, "throttle", NUMBER)


class EngineLarge:
    """Large Engine: `engine_large`."""

    def __init__(self, name: str) -> None:
        self.throttle = Input(name, "throttle", NUMBER)


class Steering:
    """Steering: `steering`."""

    def __init__(self, name: str) -> None:
        self.angle = Input(name, "angle", NUMBER)


class Treads:
    """Tread Control: `treads`."""

    def __init__(self, name: str) -> None:
        self.left = Input(name, "left", NUMBER)
        self.right = Input(name, "right", NUMBER)


class Brake:
    """Brake: `brake`."""

    def __init__(self, name: str) -> None:
        self.force = Input(name, "force", NUMBER)


class Thruster:
    """Thruster: `thruster`."""

    def __init__(self, name: str) -> None:
        self.thrust = Input(name, "thrust", NUMBER)


class SpinThruster:
    """Spin Thruster: `spin_thruster`."""

    def __init__(self, name: str) -> None:
        self.thrust = Input(name, "thrust", NUMBER)


class Rotor:
    """Rotor: `rotor`."""

    def __init__(self, name: str) -> None:
        self.thrust = Input(name, "thrust", NUMBER)
        self.heading = Input(name, "heading", NUMBER)
        self.pitch = Input(name, "pitch", NUMBER)
        self.roll = Input(name, "roll", NUMBER)


class Footing:
    """Footing: `footing`."""

    def __init__(self, name: str) -> None:
        self.throttle = Input(name, "throttle", NUMBER)


class RigEngine:
    """Rig Engine: `rig_engine`."""

    def __init__(self, name: str) -> None:
        self.throttle = Input(name, "throttle", NUMBER)


class RepairBeam:
    """Repair Beam: `repair_beam`."""

    def __init__(self, name: str) -> None:
        self.on = Input(name, "on", BOOL)


class LootSensor:
    """Loot Sensor: `loot_sensor`."""

    def __init__(self, name: str) -> None:
        self.range = Input(name, "range", NUMBER)
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.elevation = Output(name, "elevation", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class FilterLoot:
    """Loot Filter: `filter_loot`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", CONTACTS)
        self.resources = Input(name, "resources", BOOL)
        self.ball = Input(name, "ball", BOOL)
        self.flag = Input(name, "flag", BOOL)
        self.crate = Input(name, "crate", BOOL)
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.elevation = Output(name, "elevation", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class ResourceAccumulator:
    """Resource Accumulator: `resource_accumulator`."""

    def __init__(self, name: str) -> None:
        self.load = Input(name, "load", TRIGGER)
        self.stored = Output(name, "stored", NUMBER)
        self.full = Output(name, "full", BOOL)


class LootCarrier:
    """Loot Carrier: `loot_carrier`."""

    def __init__(self, name: str) -> None:
        self.grab = Input(name, "grab", TRIGGER)
        self.drop = Input(name, "drop", TRIGGER)
        self.carrying = Output(name, "carrying", BOOL)
        self.kind = Output(name, "kind", TEXT)
        self.grabbed = Output(name, "grabbed", TRIGGER)
        self.dropped = Output(name, "dropped", TRIGGER)


class HealOther:
    """Heal Other: `heal_other`."""

    def __init__(self, name: str) -> None:
        self.on = Input(name, "on", BOOL)
        self.healing = Output(name, "healing", BOOL)


class SelfHealer:
    """Self Healer: `self_healer`."""

    def __init__(self, name: str) -> None:
        self.on = Input(name, "on", BOOL)


class Constructor:
    """Constructor: `constructor`."""

    def __init__(self, name: str) -> None:
        self.design = Input(name, "design", TEXT)
        self.build = Input(name, "build", TRIGGER)
        self.cost = Output(name, "cost", NUMBER)
        self.ready = Output(name, "ready", BOOL)
        self.started = Output(name, "started", TRIGGER)
        self.finished = Output(name, "finished", TRIGGER)
        self.failed = Output(name, "failed", TRIGGER)


class Radar:
    """Radar: `radar`."""

    def __init__(self, name: str) -> None:
        self.range = Input(name, "range", NUMBER)
        self.width = Input(name, "width", NUMBER)
        self.elevation = Duplex(name, "elevation", NUMBER)
        self.angle = Input(name, "angle", NUMBER)
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class RadarShort:
    """Short Radar: `radar_short`."""

    def __init__(self, name: str) -> None:
        self.range = Input(name, "range", NUMBER)
        self.width = Input(name, "width", NUMBER)
        self.elevation = Duplex(name, "elevation", NUMBER)
        self.angle = Input(name, "angle", NUMBER)
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class RadarLong:
    """Long Radar: `radar_long`."""

    def __init__(self, name: str) -> None:
        self.range = Input(name, "range", NUMBER)
        self.width = Input(name, "width", NUMBER)
        self.elevation = Duplex(name, "elevation", NUMBER)
        self.angle = Input(name, "angle", NUMBER)
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class RadarRotating:
    """Rotating Radar: `radar_rotating`."""

    def __init__(self, name: str) -> None:
        self.range = Input(name, "range", NUMBER)
        self.width = Input(name, "width", NUMBER)
        self.elevation = Duplex(name, "elevation", NUMBER)
        self.angle = Input(name, "angle", NUMBER)
        self.spin = Input(name, "spin", NUMBER)
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)
        self.pointing = Output(name, "pointing", NUMBER)


class Sonar:
    """Sonar: `sonar`."""

    def __init__(self, name: str) -> None:
        self.range = Input(name, "range", NUMBER)
        self.angle = Input(name, "angle", NUMBER)
        self.elevation = Duplex(name, "elevation", NUMBER)
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class FilterIff:
    """IFF Filter: `filter_iff`."""

    def __init__(self, name: str) -> None:
        self.in_ = Input(name, "in", CONTACTS)
        self.enemy = Input(name, "enemy", BOOL)
        self.teammate = Input(name, "teammate", BOOL)
        self.projectile = Input(name, "projectile", BOOL)
        self.other = Input(name, "other", BOOL)
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.elevation = Output(name, "elevation", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class BumpSensor:
    """Bump Sensor: `bump_sensor`."""

    def __init__(self, name: str) -> None:
        self.hit = Output(name, "hit", TRIGGER)
        self.touching = Output(name, "touching", BOOL)
        self.enemy = Output(name, "enemy", BOOL)
        self.bearing = Output(name, "bearing", NUMBER)


class PositionSensor:
    """Position Sensor: `position_sensor`."""

    def __init__(self, name: str) -> None:
        self.x = Output(name, "x", NUMBER)
        self.y = Output(name, "y", NUMBER)
        self.z = Output(name, "z", NUMBER)
        self.heading = Output(name, "heading", NUMBER)
        self.to_ring = Output(name, "to_ring", NUMBER)
        self.ceiling = Output(name, "ceiling", NUMBER)


class SpeedSensor:
    """Speed Sensor: `speed_sensor`."""

    def __init__(self, name: str) -> None:
        self.speed = Output(name, "speed", NUMBER)
        self.forward = Output(name, "forward", NUMBER)
        self.sideways = Output(name, "sideways", NUMBER)
        self.spin = Output(name, "spin", NUMBER)


class HealthSensor:
    """Health Sensor: `health_sensor`."""

    def __init__(self, name: str) -> None:
        self.health = Output(name, "health", NUMBER)
        self.share = Output(name, "share", NUMBER)
        self.hurt = Output(name, "hurt", TRIGGER)
        self.damage = Output(name, "damage", NUMBER)


class Level:
    """Level: `level`."""

    def __init__(self, name: str) -> None:
        self.angle = Output(name, "angle", NUMBER)
        self.rate = Output(name, "rate", NUMBER)


class AltitudeSensor:
    """Altitude Sensor: `altitude_sensor`."""

    def __init__(self, name: str) -> None:
        self.altitude = Output(name, "altitude", NUMBER)
        self.climb = Output(name, "climb", NUMBER)


class SpinSensor:
    """Spin Sensor: `spin_sensor`."""

    def __init__(self, name: str) -> None:
        self.roll = Output(name, "roll", NUMBER)
        self.pitch = Output(name, "pitch", NUMBER)
        self.spin = Output(name, "spin", NUMBER)


class Compass:
    """Compass: `compass`."""

    def __init__(self, name: str) -> None:
        self.course = Input(name, "course", NUMBER)
        self.heading = Output(name, "heading", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)


class TrackSensor:
    """Track Sensor: `track_sensor`."""

    def __init__(self, name: str) -> None:
        self.on_track = Output(name, "on_track", BOOL)
        self.offset = Output(name, "offset", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class WaypointSensor:
    """Waypoint Sensor: `waypoint_sensor`."""

    def __init__(self, name: str) -> None:
        self.index = Input(name, "index", NUMBER)
        self.radius = Input(name, "radius", NUMBER)
        self.count = Output(name, "count", NUMBER)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.x = Output(name, "x", NUMBER)
        self.y = Output(name, "y", NUMBER)
        self.reached = Output(name, "reached", BOOL)


class Navigator:
    """Navigator: `navigator`."""

    def __init__(self, name: str) -> None:
        self.x = Input(name, "x", NUMBER)
        self.y = Input(name, "y", NUMBER)
        self.radius = Input(name, "radius", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.distance = Output(name, "distance", NUMBER)
        self.arrived = Output(name, "arrived", BOOL)
        self.reachable = Output(name, "reachable", BOOL)


class PressureMap:
    """Pressure Map: `pressure_map`."""

    def __init__(self, name: str) -> None:
        self.contacts = Input(name, "contacts", CONTACTS)
        self.sight = Input(name, "sight", NUMBER)
        self.strength = Input(name, "strength", NUMBER)
        self.x = Input(name, "x", NUMBER)
        self.y = Input(name, "y", NUMBER)
        self.radius = Input(name, "radius", NUMBER)
        self.memory = Input(name, "memory", NUMBER)
        self.report = Input(name, "report", TRIGGER)
        self.report_id = Input(name, "report_id", NUMBER)
        self.report_x = Input(name, "report_x", NUMBER)
        self.report_y = Input(name, "report_y", NUMBER)
        self.report_strength = Input(name, "report_strength", NUMBER)
        self.share = Input(name, "share", TRIGGER)
        self.pressure = Output(name, "pressure", NUMBER)
        self.friendly = Output(name, "friendly", NUMBER)
        self.hostile = Output(name, "hostile", NUMBER)
        self.all_friendly = Output(name, "all_friendly", NUMBER)
        self.all_hostile = Output(name, "all_hostile", NUMBER)
        self.foe_known = Output(name, "foe_known", BOOL)
        self.foe_distance = Output(name, "foe_distance", NUMBER)
        self.foe_x = Output(name, "foe_x", NUMBER)
        self.foe_y = Output(name, "foe_y", NUMBER)
        self.news = Output(name, "news", TRIGGER)
        self.news_id = Output(name, "news_id", NUMBER)
        self.news_x = Output(name, "news_x", NUMBER)
        self.news_y = Output(name, "news_y", NUMBER)
        self.news_strength = Output(name, "news_strength", NUMBER)


class Radio:
    """Radio: `radio`."""

    def __init__(self, name: str) -> None:
        self.channel = Input(name, "channel", NUMBER)
        self.a = Duplex(name, "a", ANY)
        self.b = Duplex(name, "b", ANY)
        self.c = Duplex(name, "c", ANY)
        self.d = Duplex(name, "d", ANY)
        self.send = Input(name, "send", TRIGGER)
        self.to_all = Input(name, "to_all", BOOL)
        self.received = Output(name, "received", TRIGGER)
        self.sender = Output(name, "sender", NUMBER)
        self.pending = Output(name, "pending", NUMBER)
        self.friendly = Output(name, "friendly", BOOL)


class Speaker:
    """Speaker: `speaker`."""

    def __init__(self, name: str) -> None:
        self.play = Input(name, "play", TRIGGER)
        self.reach = Input(name, "reach", NUMBER)
        self.tone = Input(name, "tone", NUMBER)


class Microphone:
    """Microphone: `microphone`."""

    def __init__(self, name: str) -> None:
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.elevation = Output(name, "elevation", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)
        self.tone = Output(name, "tone", NUMBER)


class RadarDetector:
    """Radar Detector: `radar_detector`."""

    def __init__(self, name: str) -> None:
        self.contacts = Output(name, "contacts", CONTACTS)
        self.count = Output(name, "count", NUMBER)
        self.seen = Output(name, "seen", BOOL)
        self.distance = Output(name, "distance", NUMBER)
        self.bearing = Output(name, "bearing", NUMBER)
        self.elevation = Output(name, "elevation", NUMBER)
        self.found = Output(name, "found", TRIGGER)
        self.lost = Output(name, "lost", TRIGGER)


class Lights:
    """Lights: `lights`."""

    def __init__(self, name: str) -> None:
        self.on = Input(name, "on", BOOL)
        self.hue = Input(name, "hue", NUMBER)


class NetSocket:
    """Net Socket: `net_socket`."""

    def __init__(self, name: str) -> None:
        self.open = Input(name, "open", TRIGGER)
        self.close = Input(name, "close", TRIGGER)
        self.send = Input(name, "send", ANY)
        self.online = Output(name, "online", TRIGGER)
        self.failed = Output(name, "failed", TRIGGER)
        self.disconnected = Output(name, "disconnected", TRIGGER)


class Laser:
    """Laser: `laser`."""

    def __init__(self, name: str) -> None:
        self.fire = Input(name, "fire", TRIGGER)
        self.elevation = Input(name, "elevation", NUMBER)
        self.ready = Output(name, "ready", BOOL)
        self.fired = Output(name, "fired", TRIGGER)
        self.heat = Output(name, "heat", NUMBER)


class MachineGun:
    """Machine Gun: `machine_gun`."""

    def __init__(self, name: str) -> None:
        self.fire = Input(name, "fire", TRIGGER)
        self.elevation = Input(name, "elevation", NUMBER)
        self.ready = Output(name, "ready", BOOL)
        self.fired = Output(name, "fired", TRIGGER)
        self.heat = Output(name, "heat", NUMBER)


class RocketLauncher:
    """Rocket Launcher: `rocket_launcher`."""

    def __init__(self, name: str) -> None:
        self.fire = Input(name, "fire", TRIGGER)
        self.speed = Input(name, "speed", NUMBER)
        self.elevation = Input(name, "elevation", NUMBER)
        self.ready = Output(name, "ready", BOOL)
        self.fired = Output(name, "fired", TRIGGER)
        self.heat = Output(name, "heat", NUMBER)


class MineLayer:
    """Mine Layer: `mine_layer`."""

    def __init__(self, name: str) -> None:
        self.fire = Input(name, "fire", TRIGGER)
        self.elevation = Input(name, "elevation", NUMBER)
        self.ready = Output(name, "ready", BOOL)
        self.fired = Output(name, "fired", TRIGGER)
        self.heat = Output(name, "heat", NUMBER)


class WeldingTorch:
    """Welding Torch: `welding_torch`."""

    def __init__(self, name: str) -> None:
        self.fire = Input(name, "fire", TRIGGER)
        self.elevation = Input(name, "elevation", NUMBER)
        self.ready = Output(name, "ready", BOOL)
        self.fired = Output(name, "fired", TRIGGER)
        self.heat = Output(name, "heat", NUMBER)


class TimedRocketLauncher:
    """Timed Rocket Launcher: `timed_rocket_launcher`."""

    def __init__(self, name: str) -> None:
        self.fire = Input(name, "fire", TRIGGER)
        self.speed = Input(name, "speed", NUMBER)
        self.timer = Input(name, "timer", NUMBER)
        self.elevation = Input(name, "elevation", NUMBER)
        self.ready = Output(name, "ready", BOOL)
        self.fired = Output(name, "fired", TRIGGER)
        self.heat = Output(name, "heat", NUMBER)


class SelfDestruct:
    """Demolition Charge: `self_destruct`."""

    def __init__(self, name: str) -> None:
        self.detonate = Input(name, "detonate", TRIGGER)
