/* The names and outlines of the world's areas, which a host may change at any time.
 *
 * Areas fall into groups by their ids, and each group has a hash. A page sends the hashes that it
 * has and gets only the groups that differ, so the viewer need remember nothing of any page. */
#include "state.h"

#include <stdlib.h>

enum { AREA_GROUPS = 256, MOST_AREAS = 50000, MOST_POINTS = 400000 };

static size_t group_of(uint32_t area) {
    return hash_number(area, 0) % AREA_GROUPS;
}

static uint64_t hash_of_area(const throng_world *world, uint32_t area) {
    uint64_t hash = hash_number(area, 1), bits;
    throng_shape shape = throng_area_shape(world, area);
    for (size_t i = 0; i < 2 * shape.corner_count; i++) {
        memcpy(&bits, &shape.xy[i], sizeof bits);
        hash = hash_number(hash, bits);
    }
    return hash;
}

area_list listed_areas(const throng_viewer *self) {
    area_list areas = areas_of(self->scene.world);
    areas.count = areas.count < MOST_AREAS ? areas.count : MOST_AREAS;
    return areas;
}

/* An area keeps its name within an edition. Returns the hash of all the groups. */
static uint64_t hash_groups(const throng_viewer *self, area_list areas,
                            uint64_t hashes[AREA_GROUPS]) {
    uint64_t all = 0;
    memset(hashes, 0, AREA_GROUPS * sizeof *hashes);
    for (size_t i = 0; i < areas.count; i++) {
        uint64_t hash = hash_of_area(self->scene.world, areas.ids[i]);
        hashes[group_of(areas.ids[i])] += hash;
        all += hash;
    }
    return all;
}

json_t *areas_hash_json(const throng_viewer *self, area_list areas) {
    uint64_t hashes[AREA_GROUPS];
    return digest_json(hash_groups(self, areas, hashes));
}

/* Keeps in the list only the areas of the groups that the page lacks, and names those groups. */
static json_t *keep_changed(area_list *areas, const uint64_t hashes[AREA_GROUPS], json_t *known) {
    bool is_changed[AREA_GROUPS];
    json_t *changed = json_array();
    for (size_t group = 0; group < AREA_GROUPS; group++) {
        json_t *hash = digest_json(hashes[group]);
        is_changed[group] = !json_equal(hash, json_array_get(known, group));
        if (is_changed[group])
            changed = with_item(changed, json_pack("[i, O]", (int)group, hash));
        json_decref(hash);
    }
    size_t count = 0;
    for (size_t i = 0; i < areas->count; i++)
        if (is_changed[group_of(areas->ids[i])])
            areas->ids[count++] = areas->ids[i];
    areas->count = count;
    return changed;
}

json_t *answer_areas(throng_viewer *self, json_t *question) {
    area_list areas = listed_areas(self);
    if (!areas.ids || !lay_out(&self->scene.layout, self->scene.world)) {
        free(areas.ids);
        return NULL;
    }
    uint64_t hashes[AREA_GROUPS];
    json_t *result = json_pack("{s:o, s:o}", "hash", digest_json(hash_groups(self, areas, hashes)),
                               "bounds", bounds_json(&self->scene));
    result = with_member(result, "changed",
                         keep_changed(&areas, hashes, json_object_get(question, "known")));
    json_t *groups = json_array();
    for (size_t i = 0; i < areas.count; i++)
        groups = with_item(groups, json_integer((json_int_t)group_of(areas.ids[i])));
    result = with_member(result, "groups", groups);
    result = with_member(result, "areas", area_outlines_json(&self->scene, areas, MOST_POINTS));
    free(areas.ids);
    return result;
}
