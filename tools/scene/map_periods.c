#include "map_periods.h"

#include "common/basics.h"

#include <math.h>
#include <string.h>

enum { MOST_BYTES = 3600000 };

static const double peak_unit = 0.01, delay_unit = 0.01;

json_t *band_limits_json(void) {
    json_t *limits = json_array();
    for (size_t i = 0; i < BAND_LIMITS; i++)
        limits = with_item(limits, json_integer((json_int_t)band_square_feet[i]));
    return limits;
}

/* A place where nothing happened is left out. Any other has the count of places left out before it
 * together with its highest band, its sum of densities, the mean weighted by density, its peak, its
 * delay with the sign in the lowest bit, and its samples in each band from 1 to the highest. */
static packer pack_tallies(const open_period *open) {
    packer packed = {0};
    uint64_t skipped = 0;
    double unpacked_delay = 0; /* What rounding leaves goes to the next delay, to keep the total. */
    for (const tally *each = open->tallies; each < open->tallies + open->places; each++) {
        if (each->peak == 0 && each->delay == 0) {
            skipped++;
            continue;
        }
        long long delay =
            each->delay == 0 ? 0 : llround((each->delay + unpacked_delay) / delay_unit);
        unpacked_delay += each->delay - (double)delay * delay_unit;
        unsigned top = BAND_LIMITS;
        while (top > 0 && each->in_band[top] == 0)
            top--;
        double weighted = each->density_sum > 0 ? each->square_sum / each->density_sum : 0;
        pack(&packed, skipped * (BAND_LIMITS + 1) + top);
        pack(&packed, (uint64_t)llround(each->density_sum / open->density_unit));
        pack(&packed, (uint64_t)llround(weighted / peak_unit));
        pack(&packed, (uint64_t)llround(each->peak / peak_unit));
        pack(&packed, (uint64_t)llabs(delay) * 2 + (delay < 0));
        for (unsigned band = 1; band <= top; band++)
            pack(&packed, each->in_band[band]);
        skipped = 0;
    }
    return packed;
}

static void add_tallies(open_period *open, const packer *packed) {
    tally *each = open->tallies;
    const uint8_t *at = packed->bytes;
    for (; at && at < packed->bytes + packed->size; each++) {
        uint64_t head = unpack(&at);
        each += head / (BAND_LIMITS + 1);
        double sum = (double)unpack(&at) * open->density_unit;
        each->density_sum += sum;
        each->square_sum += sum * (double)unpack(&at) * peak_unit;
        each->peak = fmaxf(each->peak, (float)((double)unpack(&at) * peak_unit));
        uint64_t delay = unpack(&at);
        each->delay += (double)(delay >> 1) * (delay & 1 ? -delay_unit : delay_unit);
        for (unsigned band = 1; band <= head % (BAND_LIMITS + 1); band++)
            each->in_band[band] += (uint32_t)unpack(&at);
    }
}

/* Moves a closed period into the open one, which is empty or comes just before it. */
static void reopen(open_period *open, period *closed) {
    period *totals = &open->totals;
    totals->first = totals->samples > 0 ? totals->first : closed->first;
    totals->end = closed->end;
    totals->samples += closed->samples;
    totals->finished_delay += closed->finished_delay;
    for (size_t band = 0; band <= BAND_LIMITS; band++)
        totals->on_floor[band] += closed->on_floor[band];
    add_tallies(open, &closed->tallies);
    free(closed->tallies.bytes);
}

static void empty_open(open_period *open) {
    open->totals = (period){0};
    memset(open->tallies, 0, open->places * sizeof *open->tallies);
}

static bool close_open(period_list *self) {
    period *closed = &self->closed[self->count++];
    *closed = self->open.totals;
    closed->tallies = pack_tallies(&self->open);
    empty_open(&self->open);
    return !closed->tallies.lacks_memory;
}

/* In samples. Each length is a multiple of the last, and they make round numbers of minutes. */
static uint64_t period_length(const period_list *self) {
    static const uint64_t lengths[] = {1, 5, 15, 30, 60, 300, 900, 1800, 3600};
    const unsigned last = COUNT_OF(lengths) - 1;
    return self->joinings < last ? lengths[self->joinings]
                                 : lengths[last] << (self->joinings - last);
}

static bool is_in_period(const period_list *self, const period *each, uint64_t sample) {
    return each->first / period_length(self) == sample / period_length(self);
}

static bool is_too_full(const period_list *self) {
    size_t bytes = 0;
    for (size_t i = 0; i < self->count; i++)
        bytes += self->closed[i].tallies.size;
    return self->count > MOST_PERIODS || (self->count > 1 && bytes > MOST_BYTES);
}

static bool join_periods(period_list *self) {
    size_t count = self->count;
    bool has_room = true;
    self->count = 0;
    self->joinings++;
    self->changes++;
    for (size_t i = 0; i < count; i++) {
        reopen(&self->open, &self->closed[i]);
        if (i + 1 == count || !is_in_period(self, &self->open.totals, self->closed[i + 1].first))
            has_room &= close_open(self);
    }
    return has_room;
}

bool lengthen_periods(period_list *self) {
    return (self->open.totals.samples == 0 || close_open(self)) && join_periods(self);
}

bool begin_sample(period_list *self, uint64_t sample) {
    period *totals = &self->open.totals;
    if (totals->samples > 0 && !is_in_period(self, totals, sample)) {
        if (!close_open(self))
            return false;
        while (is_too_full(self))
            if (!join_periods(self))
                return false;
    }
    if (totals->samples == 0 && self->count > 0 &&
        is_in_period(self, &self->closed[self->count - 1], sample)) {
        reopen(&self->open, &self->closed[--self->count]);
        self->changes++;
    }
    totals->first = totals->samples++ > 0 ? totals->first : sample;
    totals->end = sample + 1;
    return true;
}

void forget_from(period_list *self, uint64_t sample) {
    if (self->open.totals.end > sample)
        empty_open(&self->open);
    while (self->count > 0 && self->closed[self->count - 1].end > sample)
        free(self->closed[--self->count].tallies.bytes);
    self->joinings = self->count > 0 || self->open.totals.samples > 0 ? self->joinings : 0;
    self->changes++;
}

void free_periods(period_list *self) {
    for (size_t i = 0; i < self->count; i++)
        free(self->closed[i].tallies.bytes);
    free(self->open.tallies);
}

static json_t *bands_json(const uint64_t people[BAND_LIMITS + 1]) {
    json_t *counts = json_array();
    for (size_t band = 0; band <= BAND_LIMITS; band++)
        counts = with_item(counts, json_integer((json_int_t)people[band]));
    return counts;
}

static json_t *period_json(const period *each) {
    return json_pack("{s:I, s:I, s:I, s:f, s:o, s:o}", "first", (json_int_t)each->first, "end",
                     (json_int_t)each->end, "samples", (json_int_t)each->samples, "finishedDelay",
                     each->finished_delay, "onFloor", bands_json(each->on_floor), "packed",
                     packed_json(&each->tallies));
}

json_t *open_period_json(const open_period *open) {
    period whole = open->totals;
    whole.tallies = pack_tallies(open);
    json_t *result = period_json(&whole);
    free(whole.tallies.bytes);
    return result;
}

json_t *periods_json(const period_list *self, size_t first) {
    json_t *periods = json_array();
    for (size_t i = first; i < self->count; i++)
        periods = with_item(periods, period_json(&self->closed[i]));
    return self->open.totals.samples > 0 ? with_item(periods, open_period_json(&self->open))
                                         : periods;
}
