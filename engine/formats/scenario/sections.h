/* The top level of a scenario file. Each section has a file of its own, and a row in sections.c. */
#ifndef FORMATS_SCENARIO_SECTIONS_H
#define FORMATS_SCENARIO_SECTIONS_H

#include "formats/text/ranges.h"
#include "formats/values/items.h"
#include "formats/values/pairs.h"
#include "formats/values/times.h"
#include "throng/throng.h"

/* Reads the reader's `root`. */
bool read_sections(reader *r);

/* Puts the parameters in scope. `map` is null if the file has none. */
bool read_parameters(reader *r, const node *map);

definer define_global, define_action, define_task, define_search, define_kind, define_entry,
    define_area, define_event, define_attribute, define_rule, define_field, define_sense,
    define_decider, define_gate_line, define_vehicle, define_measure;

/* The target of these is the reader's builder. */
value_reader read_facts, read_targets, read_amounts, read_floor, read_import;

/* traits.c: what the agents of an entry or a kind start with. Each stores a list. */
value_reader read_states, read_chances, read_group_sizes;

/* Reads a list of goals, or a map of their weights. `weights` is stored as by store_list. */
bool read_goals(reader *r, const node *value, const char **goals, void *weights);

/* schedules.c: each stores a list of throng_timed, in order of time. */
value_reader read_rates, read_timetable;

value_reader read_shares; /* A list of throng_share. */
value_reader read_way;    /* throng_point */

value_reader read_formula, read_changes; /* const char * */
value_reader read_takes;                 /* The whole throng_action_def. */

/* A capacity or a longest queue, as definitions have it: 0 becomes THRONG_NO_ROOM, and "unlimited"
 * becomes 0. */
term_reader term_to_room;

/* The words for each throng_then. */
extern const char *const ending_words[];
extern const char *const when_closed_words[];

#endif
