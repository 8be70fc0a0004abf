#include "trip_columns.h"

#include "columns.h"
#include "common/trips.h"

#include <stdlib.h>

static const char *const of_trips[] = {"journeys", "mean", "mean_delay", NULL};

typedef struct trip_choice {
    char from[256];
    const char *to;
} trip_choice;

static exit_status read_trip_choice(const char *text, trip_choice *choice) {
    size_t length = strcspn(text, ",");
    if (text[length] != ',' || length >= sizeof choice->from)
        return fail(EXIT_BAD_INPUT, "--trips takes FROM,TO, such as 'Street,*', not \"%s\"", text);
    snprintf(choice->from, sizeof choice->from, "%.*s", (int)length, text);
    choice->to = text + length + 1 + strspn(text + length + 1, " ");
    return EXIT_DONE;
}

/* Takes over `labels`. */
static json_t *matching(json_t *labels, const char *pattern) {
    json_t *kept = labels ? json_array() : NULL, *label;
    size_t i;
    json_array_foreach(labels, i, label) {
        if (matches_pattern(pattern, json_string_value(label)))
            kept = with_item(kept, json_incref(label));
    }
    json_decref(labels);
    return kept;
}

/* Adds none if there are more than `most`, and returns how many there are. */
static size_t add_trips(json_t **paths, const throng_scenario *scenario, const trip_choice *choice,
                        size_t most) {
    json_t *origins = matching(origin_labels(scenario), choice->from);
    json_t *destinations = matching(destination_labels(scenario), choice->to);
    size_t each = json_array_size(destinations), count = json_array_size(origins) * each;
    for (size_t i = 0; i < count && count <= most; i++)
        *paths = with_columns(*paths, "trips", json_string_value(json_array_get(origins, i / each)),
                              json_string_value(json_array_get(destinations, i % each)), of_trips);
    if (!origins || !destinations) {
        json_decref(*paths);
        *paths = NULL;
    }
    json_decref(origins);
    json_decref(destinations);
    return count;
}

exit_status add_trip_columns(json_t **paths, const throng_scenario *scenario,
                             char *const *choices) {
    size_t area_count = throng_count(scenario, THRONG_AREA), room = MOST_TRIPS;
    if (!choices && area_count > 0)
        add_trips(paths, scenario, &(trip_choice){"*", "*"}, MOST_TRIPS_UNASKED);
    for (size_t i = 0; choices && choices[i]; i++) {
        trip_choice choice = {"", ""};
        if (read_trip_choice(choices[i], &choice) != EXIT_DONE)
            return EXIT_BAD_INPUT;
        size_t count = add_trips(paths, scenario, &choice, room);
        if (count > room)
            return fail(EXIT_LIMIT, "--trips may choose at most %d trips", MOST_TRIPS);
        room -= count;
    }
    return *paths ? EXIT_DONE : fail_for_memory();
}

static bool has_trip(json_t *paths, const trip_choice *choice) {
    const char *name;
    json_t *path;
    json_object_foreach(paths, name, path) {
        if (is_part(path, 0, "trips") &&
            matches_pattern(choice->from, json_string_value(json_array_get(path, 1))) &&
            matches_pattern(choice->to, json_string_value(json_array_get(path, 2))))
            return true;
    }
    return false;
}

exit_status check_trip_choices(json_t *paths, char *const *choices) {
    for (size_t i = 0; choices && choices[i]; i++) {
        trip_choice choice = {"", ""};
        if (read_trip_choice(choices[i], &choice) != EXIT_DONE)
            return EXIT_BAD_INPUT;
        if (!has_trip(paths, &choice))
            return fail(EXIT_BAD_INPUT,
                        "--trips \"%s\" matches no entry or vehicle with an area or vehicle",
                        choices[i]);
    }
    return EXIT_DONE;
}
