#include "crowd/formulas.h"

/* Agents that each have a routine to run. */
typedef struct waiting_list {
    size_t count;
    uint32_t actions[BLOCK_ROOM], rows[BLOCK_ROOM];
    uint16_t places[BLOCK_ROOM]; /* Where the caller wants each one's value. */
} waiting_list;

/* The item is written either way, since a branch would often be guessed wrong. */
static inline void add_if(waiting_list *list, bool is_wanted, uint32_t action, uint32_t row,
                          size_t place) {
    list->actions[list->count] = action;
    list->rows[list->count] = row;
    list->places[list->count] = (uint16_t)place;
    list->count += is_wanted;
}

/* Moves those who have the first agent's action to `alike`. */
static void take_alike(waiting_list *list, waiting_list *alike) {
    size_t count = list->count;
    uint32_t first = list->actions[0];
    list->count = alike->count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t action = list->actions[i], row = list->rows[i];
        size_t place = list->places[i];
        add_if(alike, action == first, action, row, place);
        add_if(list, action != first, action, row, place);
    }
}

static const routine *routine_for(const crowd *crowd, uint32_t action, int part) {
    return routine_of_action(crowd->minds->mind, action, part);
}

void change_attributes(const block *block) {
    crowd *crowd = block->crowd;
    const crowd_view view = view_of(crowd);
    waiting_list list, alike;
    list.count = 0;
    for (size_t i = 0; i < block->count; i++) {
        uint32_t ended =
            block->news.flags[i] & THRONG_COMPLETED ? block->news.ended[i] : THRONG_NONE;
        add_if(&list, crowd->action_infos[ended + 1].changes_attributes, ended, block->rows[i], i);
    }
    size_t marked = SIZE_MAX;
    FOR_ARRAY(row, list.rows, list.count) {
        if (!view.is_started[*row])
            minds_start(crowd->minds, &view, *row / 64, bit_mask(*row));
        if (*row / 64 != marked)
            mark_row(&crowd->marks, *row, MARK_WAITING);
        marked = *row / 64;
    }
    while (list.count > 0) {
        take_alike(&list, &alike);
        run_routine(crowd->minds, &view, routine_for(crowd, alike.actions[0], ACTION_CHANGES),
                    alike.rows, alike.count, NULL);
    }
}

static double as_seconds(float value) {
    return value > 0 ? value : 0;
}

void add_formula_seconds(const block *block, const uint16_t *listed, size_t count,
                         double *seconds) {
    const crowd *crowd = block->crowd;
    const crowd_view view = view_of(crowd);
    waiting_list list, alike;
    list.count = 0;
    for (size_t at = 0; at < count; at++) {
        uint32_t begun = block->news.begun[listed[at]];
        add_if(&list, crowd->domain->actions[begun].takes_formula, begun, block->rows[listed[at]],
               at);
    }
    while (list.count > 0) {
        float values[BLOCK_ROOM];
        take_alike(&list, &alike);
        run_routine(crowd->minds, &view, routine_for(crowd, alike.actions[0], ACTION_SECONDS),
                    alike.rows, alike.count, values);
        for (size_t i = 0; i < alike.count; i++)
            seconds[alike.places[i]] += as_seconds(values[i]);
    }
}

static float value_for(const crowd *crowd, const routine *routine, uint32_t row) {
    const crowd_view view = view_of(crowd);
    return run_routine_at(crowd->minds, &view, routine, row, NULL);
}

double formula_seconds(const crowd *crowd, uint32_t action, uint32_t row) {
    return as_seconds(value_for(crowd, routine_for(crowd, action, ACTION_SECONDS), row));
}

float score_of_method(const crowd *crowd, uint32_t row, uint32_t method) {
    return value_for(crowd, &crowd->minds->mind->routines->scores[method], row);
}
