"""Reads the record behind the maps, without the pages' own code."""

import base64
import json
import re

import numpy as np

SQUARE_FOOT = 0.3048**2


def numbers_in(packed):
    number = shift = 0
    for byte in base64.b64decode(packed):
        number |= (byte & 127) << shift
        shift += 7
        if byte < 128:
            yield number
            number = shift = 0


def data_in(report):
    return json.loads(re.search(r'id="data"[^>]*>(.*)</script>', report.read_text())[1])


class Record:
    """Each array is by period and then by place. `x`, `y` and `areas` are by tile."""

    def __init__(self, maps):
        self.places, self.periods = maps["places"], maps["periods"]
        self.read_tiles(self.places["tiles"])
        shape = (len(self.periods), self.places["count"])
        self.sums, self.met, self.peaks, self.delays = (np.zeros(shape) for _ in range(4))
        self.bands = np.zeros((*shape, len(self.places["bandLimits"]) + 1), int)
        self.samples = np.array([each["samples"] for each in self.periods])
        for index, each in enumerate(self.periods):
            self.read_period(index, numbers_in(each["packed"]))

    def read_tiles(self, grid):
        numbers, block, tiles = numbers_in(grid["packed"]), 0, []
        for head in numbers:
            block += head // 2
            area = next(numbers) / 4096
            mask = 2**64 - 1 if head % 2 else next(numbers) | next(numbers) << 32
            points = [(bit % 8 + 0.5, bit // 8 + 0.5) for bit in range(64) if mask >> bit & 1]
            corner = np.array([block % grid["columns"], block // grid["columns"]])
            tiles.append([*(corner + np.mean(points, 0) / 8) * grid["side"], area])
        self.x, self.y, self.areas = (np.array(tiles) + (grid["west"], grid["south"], 0)).T
        self.tiles = slice(len(tiles))

    def read_period(self, index, numbers):
        place = -1
        for head in numbers:
            skipped, top = divmod(head, self.bands.shape[2])
            place += skipped + 1
            self.sums[index, place] = next(numbers) * self.places["densityUnit"]
            self.met[index, place] = next(numbers) / 100
            self.peaks[index, place] = next(numbers) / 100
            delay = next(numbers)
            self.delays[index, place] = delay // 2 * (-0.01 if delay % 2 else 0.01)
            self.bands[index, place, 1 : top + 1] = [next(numbers) for _ in range(top)]

    def mean(self):
        return self.sums.sum(0) / self.samples.sum()

    def peak(self):
        return self.peaks.max(0)

    def samples_above(self, square_feet):
        return self.bands[:, :, self.places["bandLimits"].index(square_feet) + 1 :].sum((0, 2))
