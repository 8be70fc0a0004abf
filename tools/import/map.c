/* Imports a map: chooses its layers and its level, and lists its named shapes. */
#include "map.h"

#include "notes.h"
#include "roles.h"
#include "texts.h"

#include <stdio.h>

static const char *const class_fields[] = {"layer", "type",   "kind", "class", "category",
                                           "role",  "fclass", "use",  NULL};
static const char *const level_fields[] = {"level", "floor", "storey", "ordinal", "level_id", NULL};
static const char *const name_fields[] = {"name", "label", "title", "ref", "room", NULL};

static const char *first_tag(const feature *each, const char *const *keys) {
    for (; *keys; keys++)
        if (tag_of(each, *keys))
            return tag_of(each, *keys);
    return NULL;
}

static void choose_layer(const map *self, feature *each, const settings *asked) {
    const char *class_name =
        self->has_osm_tags ? osm_class_of(each) : first_tag(each, class_fields);
    each->layer = class_name ? printable_text(class_name) : each->table;
    layer_choice a = choice_of_layer(asked, each->table), b = choice_of_layer(asked, each->layer);
    each->choice = (layer_choice){a.is_wanted || b.is_wanted, a.is_named || b.is_named,
                                  a.is_added || b.is_added, a.is_refused || b.is_refused,
                                  a.is_areas || b.is_areas};
    each->is_left_out =
        !each->choice.is_areas && (each->choice.is_refused || !each->choice.is_wanted);
    if (each->is_left_out)
        tally(each->choice.is_refused ? "left out by --without" : "left out by --layers",
              each->layer);
}

/* In OpenStreetMap, what has no level is on the ground unless it is in a tunnel. Elsewhere it is
 * on every level, and null is returned. */
static const char *level_of(const map *self, const feature *each) {
    if (!self->has_osm_tags)
        return first_tag(each, level_fields);
    if (tag_of(each, "level") && !tag_of(each, "building"))
        return tag_of(each, "level");
    bool is_below = has_tag(each, "tunnel", "yes") || has_tag(each, "location", "underground");
    return is_below ? "-1" : "0";
}

static void choose_level(map *self, const settings *asked) {
    json_t *levels = allocated(json_object());
    char names[300] = "";
    size_t used = 0;
    const char *wanted = asked->levels, *first = NULL;
    bool is_found = false;
    FOR_EACH(each, &self->features) {
        const char *level = each->is_left_out ? NULL : level_of(self, each);
        if (!level || json_object_get(levels, level))
            continue;
        json_object_set_new_nocheck(levels, level, json_null());
        first = first ? first : level;
        is_found = is_found || share_level(level, wanted ? wanted : "0");
        if (used < sizeof names)
            used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "",
                                     printable_text(level));
    }
    if (wanted && !is_found)
        stop(EXIT_BAD_INPUT, "--level: nothing is on level %s. The map's levels are: %s", wanted,
             first ? names : "none");
    if (!wanted)
        wanted = is_found || !first ? "0" : first;
    if (json_object_size(levels) > 1)
        note("took level %s; --level chooses among: %s", printable_text(wanted), names);
    json_decref(levels);
    FOR_EACH(each, &self->features) {
        const char *level = level_of(self, each), *repeats = tag_of(each, "repeat_on");
        if (each->is_left_out || !level || share_level(level, wanted) ||
            (repeats && share_level(repeats, wanted)))
            continue;
        each->is_left_out = true;
        tally("left out other levels", each->layer);
    }
}

static void note_heights(const map *self) {
    double lowest = INFINITY, highest = -INFINITY;
    FOR_EACH(each, &self->features) {
        if (each->is_left_out || !OGR_G_Is3D(each->drawn))
            continue;
        OGREnvelope3D bounds;
        OGR_G_GetEnvelope3D(each->drawn, &bounds);
        lowest = fmin(lowest, bounds.MinZ);
        highest = fmax(highest, bounds.MinZ);
    }
    if (highest - lowest > 2)
        note("warning: shapes at heights from %g to %g were put on one floor. If they are storeys, "
             "choose one with --layers, or give each a \"level\" attribute",
             lowest, highest);
}

static named_list areas_of_map(const map *self, const settings *asked) {
    const char *field = asked->name_field ? folded_text(asked->name_field) : NULL;
    named_list areas = {0};
    bool has_field = false;
    FOR_EACH(each, &self->features) {
        const char *name = field ? tag_of(each, field) : first_tag(each, name_fields);
        has_field = has_field || name;
        if (each->is_left_out)
            continue;
        bool is_place = GEOSGeom_getDimensions(each->where) != 1 &&
                        (name || tag_of(each, "entrance") ||
                         (!self->has_osm_tags && is_area_role(role_of_name(each->layer))));
        if (asked->area_layers ? each->choice.is_areas : is_place)
            PUSH(&areas, (named_shape){name ? printable_text(name) : each->layer, each->layer,
                                       each->where});
    }
    if (field && !has_field)
        stop(EXIT_BAD_INPUT, "--name: no shape has an attribute called \"%s\"", asked->name_field);
    return areas;
}

imported import_map(const source *files, const settings *asked) {
    map self = read_map(files);
    FOR_EACH(each, &self.features)
        choose_layer(&self, each, asked);
    check_layer_options(asked);
    choose_level(&self, asked);
    project_map(&self, asked);
    note_heights(&self);
    imported result = {.floor = self.has_osm_tags ? floor_of_streets(&self, asked)
                                                  : floor_of_shapes(&self, asked)};
    if (self.clip)
        result.floor = overlap_of(result.floor, self.clip);
    if (asked->areas)
        result.areas = areas_of_map(&self, asked);
    free_map(&self);
    return result;
}
