"""Ways to spoil a valid file: in its bytes, its words, its lines, its JSON, or an entry of its archive."""

import io
import json
import re
import zipfile
from random import Random

from benchmarks.samples import zipped

_TOKEN = re.compile(rb"\d+(?:\.\d+)?|\w+|\s+|.", re.DOTALL)
_NUMBERS = b"0 1 -1 2 0.0001 1.234 1,5 1/0 255 1000 65536 4294967296 1e30 1e-320 1e999 nan -inf".split()
_NUMBERS += [b"9" * 30, b"9" * 400, b"9" * 5000]
_MARKS = [mark.encode() for mark in "\0\t\n\r\x1b \xa0\u2028\ufeff\"'\\,;:.?-/%#&()[]{}<>=²½×٣İßé\u0301😀"]
_MARKS += [b"", b"\xff", b"\xed\xa0\x80", rb"\ud800"]
_VALUES = [None, True, 0, -1, 1e-9, 0.5, 150, 9999, 2**63, 1e308, "", " ", "a\nb", "\ud800", [], {}, [[]], [0, 0]]


def mutated(data: bytes, random: Random, longest: int) -> bytes:
    """After one to four changes, none of which adds more than `longest` bytes."""
    if data.startswith(b"PK") and random.random() < 0.7:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = {name: archive.read(name) for name in archive.namelist()}
        (name,) = random.choices([*entries], [1 + 5 * ("sheets/" in name) for name in entries])
        return zipped(entries | {name: mutated(entries[name], random, longest)})
    for _ in range(random.choice([1, 1, 2, 2, 4])):
        if random.random() < 0.1:
            data = _stretched(data or b" ", random, longest)
        else:
            change = random.choice([_bytes, _number, _number, _token, _token, _lines, _values, _values])
            data = change(data or b" ", random)
    return data


def _bytes(data: bytes, random: Random) -> bytes:
    at = random.randrange(len(data))
    new = random.choice([random.randbytes(1), random.randbytes(1), b"\0\0\0\0", b"\xff\xff\xff\x7f"])
    return data[:at] if random.random() < 0.15 else data[:at] + new + data[at + len(new) :]


def _number(data: bytes, random: Random) -> bytes:
    if not (numbers := [token for token in _TOKEN.finditer(data) if token[0][:1].isdigit()]):
        return _token(data, random)
    start, end = random.choice(numbers).span()
    return data[:start] + random.choice([*_NUMBERS, random.choice(numbers)[0]]) + data[end:]


def _token(data: bytes, random: Random) -> bytes:
    tokens = _TOKEN.findall(data)
    at, start = random.randrange(len(tokens)), random.randrange(len(tokens))
    new = random.choice([[random.choice(_MARKS)], tokens[start : start + random.choice([1, 2, 6])]])
    tokens[at : at + random.choice([0, 1, 1, 4])] = new
    return b"".join(tokens)


def _lines(data: bytes, random: Random) -> bytes:
    lines = data.splitlines(keepends=True)
    at = random.randrange(len(lines))
    lines[at : at + random.choice([0, 1, 3])] = random.choices(lines, k=random.choice([0, 0, 1]))
    return b"".join(lines)


def _stretched(data: bytes, random: Random, longest: int) -> bytes:
    """A long run of one thing is what makes a pattern or a loop take for ever."""
    tokens = _TOKEN.findall(data)
    at = random.randrange(len(tokens))
    run = random.choice([b"".join(tokens[at : at + random.choice([1, 2, 4])]), random.choice(_MARKS) or b"A"])
    tokens.insert(at, run * (random.choice([longest // 100, longest // 10, longest]) // len(run)))
    return b"".join(tokens)


def _values(data: bytes, random: Random) -> bytes:
    """Still JSON, with a value gone, repeated or of another type."""
    try:
        places = [([json.loads(data)], 0)]
    except (ValueError, RecursionError):
        return _token(data, random)
    for parent, key in places:
        if isinstance(node := parent[key], dict | list):
            places += [(node, inner) for inner in (node if isinstance(node, dict) else range(len(node)))]
    (parent, key), (donor, its) = random.choices(places, k=2)
    if random.random() < 0.25 and parent is not places[0][0]:
        del parent[key]
    else:
        parent[key] = json.loads(json.dumps(random.choice([*_VALUES, *[donor[its]] * 5])))
    return json.dumps(places[0][0][0]).encode()
