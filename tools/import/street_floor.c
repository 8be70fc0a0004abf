/* The floor of a map with OpenStreetMap's tags. Open ground and paths stop at buildings and water.
 * Bridges, passages and indoor spaces do not. Barriers and the walls of rooms then cut all of it,
 * except at their gates and doors and where a path crosses them. */
#include "map.h"

#include "area_finder.h"
#include "notes.h"
#include "osm_edits.h"

/* In metres, for what has no width tag. */
static const double path_width = 2, crossing_width = 3, street_width = 6, lane_width = 3,
                    door_width = 1, gate_width = 1.5, barrier_width = 0.2;

typedef struct way {
    shape line; /* A path's centre line, or the point of a door. */
    double width;
    const feature *room; /* The one whose walls these are, or null. */
} way;

typedef struct streets {
    const settings *asked;
    shape_list ground, covered, indoors, buildings, blocks, columns, untagged;
    LIST(way) ways, barriers;
} streets;

const char *osm_class_of(const feature *self) {
    static const char *const keys[] = {
        "highway", "area:highway", "indoor",  "barrier", "building", "entrance",
        "door",    "railway",      "natural", "leisure", "amenity",  "public_transport",
        "place",   "man_made",     "landuse", "shop",    "waterway", "tourism"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (tag_of(self, keys[i]) && !has_tag(self, keys[i], "no") &&
            !(strcmp(keys[i], "indoor") == 0 && has_tag(self, "indoor", "yes")))
            return lasting_text("%s=%s", keys[i], tag_of(self, keys[i]));
    return tag_of(self, UNTAGGED_KEY) ? UNTAGGED_KEY : NULL;
}

static bool is_for_walking(const feature *each) {
    static const char ways[] = "pedestrian footway path steps corridor living_street platform "
                               "track crossing elevator";
    return has_tag(each, "highway", ways) || has_tag(each, "area:highway", ways) ||
           has_tag(each, "railway", "platform") || has_tag(each, "public_transport", "platform") ||
           has_tag(each, "place", "square") || has_tag(each, "man_made", "pier") ||
           has_tag(each, "indoor", "room area corridor") ||
           (has_tag(each, "highway", "cycleway bridleway") &&
            has_tag(each, "foot", "yes designated permissive"));
}

static bool is_barred(const feature *each) {
    return has_tag(each, "foot", "no private") ||
           (has_tag(each, "access", "no private") &&
            !has_tag(each, "foot", "yes designated permissive"));
}

static double width_or(const feature *each, double usual) {
    double width = width_of(each);
    return width > 0 ? width : usual;
}

static double usual_width(const streets *self, const feature *each) {
    if (self->asked->width > 0)
        return self->asked->width;
    if (has_tag(each, "footway", "crossing") || has_tag(each, "highway", "crossing"))
        return crossing_width;
    return is_for_walking(each) && !has_tag(each, "highway", "pedestrian living_street")
               ? path_width
               : street_width;
}

static void add_walkable(streets *self, const feature *each) {
    shape area = each->where;
    if (GEOSGeom_getDimensions(area) == 1) {
        way path = {.line = each->where, .width = width_or(each, usual_width(self, each))};
        PUSH(&self->ways, path);
        area = grown(path.line, path.width / 2);
        if (!tag_of(each, "width"))
            tally("gave a usual width to ways that have none (--width sets it)", each->layer);
    }
    bool is_indoors = tag_of(each, "indoor") && !has_tag(each, "indoor", "no");
    bool is_covered = has_tag(each, "tunnel", "yes building_passage") ||
                      has_tag(each, "covered", "yes arcade colonnade") ||
                      has_tag(each, "bridge", "yes viaduct boardwalk") ||
                      has_tag(each, "highway", "corridor") || has_tag(each, "man_made", "pier");
    shape_list *list = is_indoors ? &self->indoors : is_covered ? &self->covered : &self->ground;
    add_parts(list, area, 2);
    if (has_tag(each, "indoor", "room") && area == each->where)
        PUSH(&self->barriers, (way){kept(GEOSBoundary(area)), LINE_THICKNESS, each});
    if (has_tag(each, "bridge", "yes viaduct"))
        tally("warning: put bridges on the same level as what they cross", each->layer);
    tally("made the floor from", each->layer);
}

/* Returns whether the road has a pavement that is not mapped as a way of its own. */
static bool add_pavements(streets *self, const feature *road) {
    bool has_both = has_tag(road, "sidewalk", "both yes") || has_tag(road, "sidewalk:both", "yes");
    bool sides[] = {
        has_both || has_tag(road, "sidewalk", "left") || has_tag(road, "sidewalk:left", "yes"),
        has_both || has_tag(road, "sidewalk", "right") || has_tag(road, "sidewalk:right", "yes")};
    if (GEOSGeomTypeId(road->where) != GEOS_LINESTRING || !(sides[0] || sides[1]))
        return false;
    double lanes = tag_of(road, "lanes") ? strtod(tag_of(road, "lanes"), NULL) : 0;
    double width = width_or(road, lanes >= 1 && lanes < 20 ? lanes * lane_width : street_width);
    for (int side = 0; side < 2; side++) {
        if (!sides[side])
            continue;
        double offset = (side ? -1 : 1) * (width + path_width) / 2;
        shape line = kept(GEOSOffsetCurve(road->where, offset, 4, GEOSBUF_JOIN_ROUND, 1));
        add_parts(&self->ground, grown(line, path_width / 2), 2);
    }
    return true;
}

static bool is_obstacle(const feature *each) {
    if (tag_of(each, "building"))
        return !has_tag(each, "building", "no roof carport bridge") &&
               !tag_of(each, "building:min_level") && !tag_of(each, "min_height");
    return has_tag(each, "natural", "water") || has_tag(each, "amenity", "fountain") ||
           has_tag(each, "waterway", "riverbank dock") || has_tag(each, "landuse", "flowerbed") ||
           has_tag(each, "leisure", "swimming_pool");
}

static bool is_barrier(const feature *each) {
    return has_tag(each, "indoor", "wall column") ||
           (tag_of(each, "barrier") &&
            !has_tag(each, "barrier", "no kerb bollard entrance gate lift_gate swing_gate"));
}

static void sort_point(streets *self, const feature *each) {
    bool is_gate = has_tag(each, "barrier",
                           "gate entrance lift_gate swing_gate sliding_gate "
                           "kissing_gate turnstile stile bollard cycle_barrier");
    if ((is_gate || tag_of(each, "door") || tag_of(each, "entrance") ||
         has_tag(each, "indoor", "door")) &&
        !is_barred(each))
        PUSH(&self->ways, (way){.line = each->where,
                                .width = width_or(each, is_gate ? gate_width : door_width)});
    else
        tally("left out points", each->table);
}

static void sort_feature(streets *self, const feature *each) {
    int dimension = GEOSGeom_getDimensions(each->where);
    bool is_solid = dimension == 2 && is_obstacle(each);
    bool is_forced = (each->choice.is_added || each->choice.is_named) && !is_solid &&
                     !is_barrier(each) && each->layer != each->table;
    if (dimension == 0) {
        sort_point(self, each);
        return;
    }
    if (tag_of(each, UNTAGGED_KEY) && !each->choice.is_areas) {
        add_parts(&self->untagged, each->where, 2);
        return;
    }
    if (is_barrier(each) && dimension == 2 &&
        (has_tag(each, "area", "yes") || tag_of(each, "indoor")))
        add_parts(&self->columns, each->where, 2);
    else if (is_barrier(each))
        PUSH(&self->barriers, (way){dimension == 2 ? kept(GEOSBoundary(each->where)) : each->where,
                                    width_or(each, barrier_width), NULL});
    if (is_solid && !has_tag(each, "indoor", "room area corridor")) {
        add_parts(tag_of(each, "building") ? &self->buildings : &self->blocks, each->where, 2);
        tally("took as obstacles", each->layer);
    } else if (is_for_walking(each) && is_barred(each) && !is_forced) {
        tally("left out what is private or closed to walkers", each->layer);
        if (has_tag(each, "indoor", "room"))
            add_parts(&self->columns, each->where, 2);
    } else if (dimension == 1 && has_tag(each, "indoor", "room area") && !tag_of(each, "highway")) {
        tally("warning: left out rooms whose outline does not close", each->layer);
    } else if (is_for_walking(each) || is_forced) {
        add_walkable(self, each);
    } else if (is_barrier(each)) {
        tally("took as obstacles", each->layer);
    } else if (tag_of(each, "highway")) {
        tally(add_pavements(self, each) ? "took only the pavements of roads"
                                        : "left out roads (--with highway=KIND takes them)",
              each->layer);
    } else {
        tally("left out what is not tagged for walking (--with KEY=VALUE takes it)", each->layer);
    }
}

/* An untagged outline is a hole if it lies inside the floor or another, and is floor otherwise. */
static void sort_untagged(streets *self) {
    if (self->untagged.count == 0)
        return;
    shape_list all = {0};
    const shape_list *lists[] = {&self->untagged, &self->ground, &self->covered, &self->indoors};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH(polygon, lists[i])
            PUSH(&all, *polygon);
    area_finder finder = new_area_finder(&all);
    for (size_t i = 0; i < self->untagged.count; i++) {
        const index_list *around = areas_at(&finder, point_within(all.items[i]));
        bool is_hole = false;
        FOR_EACH(outer, around)
            is_hole = is_hole || lies_within(&finder, i, *outer);
        add_parts(is_hole ? &self->columns : &self->ground, all.items[i], 2);
        tally(is_hole ? "took outlines inside others as holes" : "made the floor from",
              UNTAGGED_KEY);
    }
    free_area_finder(&finder);
    free(all.items);
}

/* A building that is mapped indoors has an outer wall between its rooms and the street. */
static void add_outer_walls(streets *self) {
    box_index index = index_of_shapes(&self->indoors);
    FOR_EACH(building, &self->buildings) {
        const index_list *near = find_boxes(&index, bounds_of(*building));
        bool is_mapped = false;
        FOR_EACH(i, near)
            is_mapped = is_mapped || GEOSIntersects(*building, self->indoors.items[*i]) == 1;
        if (is_mapped)
            PUSH(&self->barriers,
                 (way){.line = kept(GEOSBoundary(*building)), .width = LINE_THICKNESS});
    }
    free_box_index(&index);
}

/* Where a way meets a barrier, or null. A door may be mapped a little off its wall. */
static shape meeting_of(const way *barrier, const way *path) {
    if (GEOSGeom_getDimensions(path->line) == 1) {
        shape_list crossings = {0};
        if (GEOSIntersects(barrier->line, path->line) == 1)
            add_parts(&crossings, overlap_of(barrier->line, path->line), 0);
        shape all = crossings.count > 0 ? collection_of(&crossings) : NULL;
        free(crossings.items);
        return all;
    }
    double away = INFINITY;
    GEOSDistance(barrier->line, path->line, &away);
    return away < barrier_width ? path->line : NULL;
}

static void add_barriers(streets *self, shape_list *solids) {
    box_index index = {0};
    for (size_t i = 0; i < self->ways.count; i++) {
        box bounds = bounds_of(self->ways.items[i].line);
        add_box(&index, box_around(bounds.low, bounds.high, barrier_width), i);
    }
    shape_list openings = {0};
    FOR_EACH(barrier, &self->barriers) {
        const index_list *near = find_boxes(&index, bounds_of(barrier->line));
        openings.count = 0;
        FOR_EACH(i, near) {
            shape meeting = meeting_of(barrier, &self->ways.items[*i]);
            if (meeting)
                PUSH(&openings,
                     grown(meeting, fmax(self->ways.items[*i].width, barrier->width) / 2));
        }
        if (barrier->room && openings.count == 0)
            tally("walled off rooms that have no door on the map", barrier->room->layer);
        add_parts(solids,
                  without(band_along(barrier->line, barrier->width, GEOSBUF_CAP_FLAT), &openings),
                  2);
    }
    free(openings.items);
    free_box_index(&index);
}

shape floor_of_streets(const map *whole, const settings *asked) {
    streets self = {.asked = asked};
    FOR_EACH(each, &whole->features)
        if (!each->is_left_out)
            sort_feature(&self, each);
    sort_untagged(&self);
    if (self.ground.count + self.covered.count + self.indoors.count == 0)
        stop(EXIT_BAD_INPUT, "no floor was found: the map has no footways, pedestrian areas or "
                             "indoor spaces here. --with takes others, as in --with 'highway=*'. "
                             "To walk inside a building, tag its outline indoor=area");
    add_outer_walls(&self);
    FOR_EACH(building, &self.buildings)
        PUSH(&self.blocks, *building);
    add_parts(&self.covered, without(union_of(&self.ground), &self.blocks), 2);
    FOR_EACH(room, &self.indoors)
        PUSH(&self.covered, *room);
    add_barriers(&self, &self.columns);
    shape floor = without(union_of(&self.covered), &self.columns);
    free(self.ground.items), free(self.covered.items), free(self.indoors.items);
    free(self.buildings.items), free(self.blocks.items), free(self.columns.items);
    free(self.ways.items), free(self.barriers.items), free(self.untagged.items);
    return floor;
}
