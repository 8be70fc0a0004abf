#include "maps.h"

#include "common/stairs.h"
#include "map_delays.h"
#include "map_density.h"
#include "map_tiles.h"
#include "throng/delays.h"
#include "walkers.h"

enum { MOST_NAMED_STAIRS = 2000 };

/* A tile in one sample. The sums are over its cells, each weighted by its area. */
typedef struct tile_sample {
    float density_sum, square_sum, peak;
} tile_sample;

/* Stairs, a ramp, an escalator or a lift. */
typedef struct flight {
    float square_metres; /* 0 for a lift. */
    uint32_t aboard;
} flight;

struct map_record {
    uint64_t floor_hash;
    floor_cells floor;
    cell_density density;
    floor_tiles tiles;
    tile_sample *samples;    /* By tile, and zeros between samples. */
    uint32_t *sampled_tiles; /* Room to list those that are not. */
    flight *flights;
    uint32_t flight_count;
    period_list periods;
    bool has_delays;
    delay_book delays;
    bool knows_delays;    /* The book is as it was at `ticks`. */
    uint64_t ticks_apart; /* Between samples. */
    uint64_t next_sample;
    uint64_t ticks; /* The world's, when it was last noted. */
};

static uint64_t ticks_between_samples(const scene *viewed) {
    return (uint64_t)fmax(round(1 / throng_tick_seconds(viewed->scenario)), 1);
}

/* A two-way escalator is a pair. */
static float area_of_flight(const scene *viewed, stairs_list all, uint32_t index) {
    const throng_link_stats *stats = &all.stats[index];
    bool is_pair =
        stats->kind == THRONG_ESCALATOR && !throng_stairs_of(viewed->scenario, index)->one_way;
    return (float)(stats->width * stats->length * (is_pair ? 2 : 1));
}

static uint64_t hash_of_floor(const scene *viewed, stairs_list all) {
    uint64_t hash = hash_number(measure_floor(viewed).hash, ticks_between_samples(viewed));
    hash = hash_number(hash, def_of(viewed->world).times_journeys);
    for (uint32_t i = 0; i < all.count; i++)
        hash = hash_number(hash, (uint64_t)lroundf(1000 * area_of_flight(viewed, all, i)));
    return hash;
}

static bool open_record(map_record *self, const scene *viewed, stairs_list all) {
    if (!find_cells(&self->floor, viewed) || !open_cell_density(&self->density, &self->floor) ||
        !find_tiles(&self->tiles, &self->floor))
        return false;
    self->ticks_apart = ticks_between_samples(viewed);
    self->has_delays = def_of(viewed->world).times_journeys;
    self->flight_count = (uint32_t)all.count;
    self->flights = calloc(all.count + 1, sizeof *self->flights);
    for (uint32_t i = 0; self->flights && i < all.count; i++)
        self->flights[i].square_metres = area_of_flight(viewed, all, i);
    self->samples = calloc(self->tiles.count + 1, sizeof *self->samples);
    self->sampled_tiles = calloc(self->tiles.count + 1, sizeof *self->sampled_tiles);
    uint32_t places = self->tiles.count + self->flight_count + 1;
    /* One person adds less to the density of a large tile, so its sums are kept more finely. */
    double side = self->tiles.blocks.side;
    self->periods.open = (open_period){.tallies = calloc(places, sizeof(tally)),
                                       .places = places,
                                       .density_unit = 0.02 / fmax(side * side, 4)};
    return self->flights && self->samples && self->sampled_tiles && self->periods.open.tallies;
}

void close_maps(maps *self) {
    map_record *record = self->record;
    if (!record)
        return;
    free_cells(&record->floor);
    close_cell_density(&record->density);
    free_tiles(&record->tiles);
    free(record->samples);
    free(record->sampled_tiles);
    free(record->flights);
    free_periods(&record->periods);
    free_delay_book(&record->delays);
    free(record);
    self->record = NULL;
}

/* A record that memory ran out in is not fit to go on with. */
static bool kept_if(bool has_room, maps *self) {
    if (!has_room)
        close_maps(self);
    return has_room;
}

bool update_maps(maps *self, const scene *viewed) {
    if (!can_be_mapped(viewed)) {
        close_maps(self);
        return true;
    }
    stairs_list all = stairs_in(viewed->world);
    uint64_t hash = all.stats ? hash_of_floor(viewed, all) : 0;
    bool has_room = all.stats;
    if (has_room && (!self->record || self->record->floor_hash != hash)) {
        close_maps(self);
        self->edition++;
        self->record = calloc(1, sizeof *self->record);
        has_room = self->record && open_record(self->record, viewed, all);
        if (has_room)
            self->record->floor_hash = hash;
    }
    free(all.stats);
    return kept_if(has_room, self);
}

/* `last_places` may be null. Returns false if memory ran out. */
static bool count_people(map_record *self, const scene *viewed, uint32_t *last_places) {
    if (!follow_doors(&self->density, &self->floor, viewed))
        return false;
    throng_walker_view view = walkers_of(viewed);
    forget_people(&self->density);
    for (size_t i = 0; i < view.rows.count; i++) {
        uint32_t found = cell_at(&self->floor, walker_on_map(viewed, &view, i));
        if (found == THRONG_NONE)
            continue;
        count_person(&self->density, found);
        if (last_places)
            last_places[*(const uint32_t *)item_of(view.rows, i)] = self->tiles.of_cell[found];
    }
    add_up_neighbourhoods(&self->density);

    throng_walker *riders;
    for (size_t i = riders_of(viewed, &riders); i-- > 0;) {
        throng_delay own;
        self->flights[riders[i].stairs].aboard++;
        if (last_places &&
            throng_get_delays(viewed->world, &riders[i].agent, 1, &own, NULL) == THRONG_OK)
            last_places[own.row] = self->tiles.count + riders[i].stairs;
    }
    free(riders);
    return true;
}

static void add_sample(tally *sum, tile_sample sample, float square_metres) {
    sum->density_sum += sample.density_sum / square_metres;
    sum->square_sum += sample.square_sum / square_metres;
    sum->peak = sample.peak > sum->peak ? sample.peak : sum->peak;
    sum->in_band[band_of(sample.peak)]++;
}

static void tally_tiles(map_record *self, open_period *open) {
    const cell_density *crowd = &self->density;
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd->reached_count; i++) {
        uint32_t index = crowd->reached[i], in_tile = self->tiles.of_cell[index];
        float here = density_at(crowd, index), area = self->floor.cells[index].square_metres;
        tile_sample *sample = &self->samples[in_tile];
        self->sampled_tiles[count] = in_tile;
        count += sample->peak == 0;
        sample->density_sum += here * area;
        sample->square_sum += here * here * area;
        sample->peak = here > sample->peak ? here : sample->peak;
    }
    for (uint32_t i = 0; i < crowd->occupied_count; i++) {
        uint32_t index = crowd->occupied[i];
        open->totals.on_floor[band_of(density_at(crowd, index))] += crowd->people[index];
    }
    for (const uint32_t *each = self->sampled_tiles; each < self->sampled_tiles + count; each++) {
        add_sample(&open->tallies[*each], self->samples[*each],
                   self->tiles.tiles[*each].square_metres);
        self->samples[*each] = (tile_sample){0};
    }
}

static void tally_flights(map_record *self, open_period *open) {
    for (uint32_t i = 0; i < self->flight_count; i++) {
        flight *each = &self->flights[i];
        if (each->aboard > 0 && each->square_metres > 0) {
            float here = (float)each->aboard / each->square_metres;
            add_sample(&open->tallies[self->tiles.count + i],
                       (tile_sample){here, here * here, here}, 1);
        }
        each->aboard = 0;
    }
}

static void tally_people(map_record *self, open_period *open) {
    tally_tiles(self, open);
    tally_flights(self, open);
}

static bool note_tick_in(map_record *self, const scene *viewed, const throng_events *events) {
    const throng_world *world = viewed->world;
    uint64_t ticks = counters_of(world).ticks;
    open_period *open = &self->periods.open;
    if (ticks <= self->ticks)
        return true;
    bool follows_on =
        ticks == 1 || (self->knows_delays && ticks - self->ticks <= self->ticks_apart);
    self->knows_delays = true;
    self->ticks = ticks;
    if (self->has_delays && !fit_delay_book(&self->delays, world))
        return false;
    /* What was lost while nobody was looking has no known place. */
    if (self->has_delays && !follows_on)
        book_delays(&self->delays, world, NULL);
    else if (self->has_delays && events)
        book_last_delays(&self->delays, world, events, open);
    uint64_t sample = (ticks - 1) / self->ticks_apart;
    if (sample < self->next_sample)
        return true;
    self->next_sample = sample + 1;
    if (!count_people(self, viewed, self->delays.last_places))
        return false;
    /* The delays are those since the sample before, and so belong to its period. */
    if (self->has_delays)
        book_delays(&self->delays, world, open->tallies);
    if (!begin_sample(&self->periods, sample))
        return false;
    tally_people(self, open);
    return true;
}

bool note_maps(maps *self, const scene *viewed, const throng_events *events) {
    return !self->record || kept_if(note_tick_in(self->record, viewed, events), self);
}

void end_maps(maps *self, const scene *viewed) {
    map_record *record = self->record;
    if (record && record->has_delays && record->periods.open.totals.samples > 0)
        book_delays(&record->delays, viewed->world, record->periods.open.tallies);
}

/* If memory runs out, a period is left that cannot be written, and writing reports that. */
bool shrink_maps(maps *self) {
    return self->record && self->record->periods.count > 1 &&
           lengthen_periods(&self->record->periods);
}

void cut_maps(maps *self, uint64_t ticks) {
    map_record *record = self->record;
    if (!record || ticks >= record->ticks)
        return;
    record->next_sample = (ticks + record->ticks_apart - 1) / record->ticks_apart;
    forget_from(&record->periods, record->next_sample);
    free_delay_book(&record->delays);
    record->delays = (delay_book){0};
    record->ticks = ticks;
    record->knows_delays = false;
}

static json_t *with_landing(json_t *ends, const scene *viewed, const throng_polygons *shape,
                            uint32_t on) {
    box around = box_with(EMPTY_BOX, shape->points, shape->point_count);
    return with_point(ends, on_map(&viewed->layout, on, (around.west + around.east) / 2,
                                   (around.south + around.north) / 2));
}

static json_t *flights_json(const scene *viewed) {
    stairs_list all = stairs_in(viewed->world);
    json_t *flights = all.stats ? json_array() : NULL;
    for (uint32_t i = 0; flights && i < all.count && i < MOST_NAMED_STAIRS; i++) {
        const throng_stairs_def *def = throng_stairs_of(viewed->scenario, i);
        json_t *ends = with_landing(json_array(), viewed, &def->from, def->from_level);
        flights =
            with_item(flights, json_pack("{s:s, s:b, s:b, s:o}", "name",
                                         label_of_stairs(viewed->world, all, i).text, "isLift",
                                         all.stats[i].kind == THRONG_LIFT, "isRamp",
                                         all.stats[i].kind == THRONG_RAMP, "ends",
                                         with_landing(ends, viewed, &def->to, def->to_level)));
    }
    free(all.stats);
    return flights;
}

static json_t *places_json(const map_record *self, const scene *viewed) {
    return json_pack("{s:o, s:o, s:i, s:o, s:f, s:f, s:f, s:f, s:b}", "tiles",
                     tiles_json(&self->tiles), "flights", flights_json(viewed), "count",
                     (int)self->periods.open.places, "bandLimits", band_limits_json(), "cellSide",
                     self->floor.grid.side, "sampleSeconds",
                     (double)self->ticks_apart * throng_tick_seconds(viewed->scenario),
                     "warmupSeconds", def_of(viewed->world).warmup_seconds, "densityUnit",
                     self->periods.open.density_unit, "hasDelays", self->has_delays);
}

json_t *maps_json(const maps *self, const scene *viewed, known_maps known) {
    const map_record *record = self->record;
    if (!record)
        return json_null();
    const period_list *periods = &record->periods;
    bool knows_places = known.edition == self->edition;
    size_t kept =
        knows_places && known.changes == periods->changes && known.periods <= periods->count
            ? known.periods
            : 0;
    json_t *result = json_pack("{s:I, s:I, s:i, s:i, s:o}", "edition", (json_int_t)self->edition,
                               "changes", (json_int_t)periods->changes, "kept", (int)kept, "closed",
                               (int)periods->count, "periods", periods_json(periods, kept));
    return knows_places ? result : with_member(result, "places", places_json(record, viewed));
}

json_t *present_map_json(maps *self, const scene *viewed) {
    map_record *record = self->record;
    open_period now = record->periods.open;
    uint64_t sample = counters_of(viewed->world).ticks / record->ticks_apart;
    now.totals = (period){.first = sample, .end = sample + 1, .samples = 1};
    now.tallies = calloc(now.places, sizeof *now.tallies);
    json_t *result = NULL;
    if (now.tallies && kept_if(count_people(record, viewed, NULL), self)) {
        tally_people(record, &now);
        result = open_period_json(&now);
    }
    free(now.tallies);
    return result;
}
