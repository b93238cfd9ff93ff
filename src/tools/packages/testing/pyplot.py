"""The little of pyplot that figures.py relies on. A saved file holds the figure's title."""

import warnings
from pathlib import Path

figures = {}
rcParams = {}


class Figure:
    def __init__(self):
        self.parts = [object()]
        self.title = ""

    def findobj(self):
        return list(self.parts)

    get_children = findobj

    def get_axes(self):
        return []

    def get_suptitle(self):
        return self.title

    def savefig(self, fname, **options):
        for letter in self.title:
            if ord(letter) > 0x3000:
                warnings.warn(f"Glyph {ord(letter)} (?) missing from font(s) DejaVu Sans.")
        (fname.write if hasattr(fname, "write") else Path(fname).write_bytes)(self.title.encode())


def get_fignums():
    return list(figures)


def figure(number=None):
    return figures.setdefault(number or len(figures) + 1, Figure())


def suptitle(title):
    current = figure(len(figures))
    current.title = title
    current.parts.append(object())


def savefig(fname):
    figure(len(figures)).savefig(fname)


def close(which):
    figures.clear()
