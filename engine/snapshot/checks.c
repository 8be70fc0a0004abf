#include "snapshot/snapshot.h"

#include <string.h>

#define MODE(mode) (1U << (mode))
#define NO_PARENT MODE(FRAME_LEFT + 1)

static frame_mode mode_of(const dossier *dossier, uint32_t number) {
    return number == 0 ? FRAME_LEFT + 1
                       : (frame_mode)MIN(dossier->frames.items[number].code >> 48, FRAME_LEFT + 2);
}

static bool is_index_or_none(uint32_t index, uint32_t count) {
    return index < count || index == THRONG_NONE;
}

static bool news_is_sound(const dossier *dossier, saved_frame news) {
    uint32_t ended = (uint32_t)news.code;
    uint16_t flags = (uint16_t)(news.code >> 32);
    if (!is_index_or_none(ended, dossier->memento.actions.count) ||
        flags & ~(THRONG_SPAWNED | THRONG_COMPLETED | THRONG_INTERRUPTED))
        return false;
    return !(flags & THRONG_COMPLETED) || ended != THRONG_NONE;
}

static bool frame_is_sound(const dossier *dossier, uint32_t number) {
    static const unsigned parents[] = {
        [FRAME_AT] = MODE(FRAME_AT) | MODE(FRAME_GOAL),
        [FRAME_GOAL] = MODE(FRAME_AT) | MODE(FRAME_DELAYED) | NO_PARENT,
        [FRAME_READY] = MODE(FRAME_AT),
        [FRAME_DELAYED] = MODE(FRAME_AT),
        [FRAME_THINKING] = MODE(FRAME_AT),
        [FRAME_STUCK] = MODE(FRAME_AT),
        [FRAME_NEWS] = MODE(FRAME_READY) | MODE(FRAME_DELAYED) | MODE(FRAME_IDLE),
        [FRAME_IDLE] = MODE(FRAME_GOAL) | NO_PARENT,
        [FRAME_LEFT] = MODE(FRAME_GOAL) | NO_PARENT};
    const scenario_hashes *names = &dossier->memento.names;
    saved_frame frame = dossier->frames.items[number];
    frame_mode mode = mode_of(dossier, number);
    uint32_t index = (uint32_t)frame.code;
    if (mode > FRAME_LEFT || frame.parent >= number ||
        !(parents[mode] & MODE(mode_of(dossier, frame.parent))) ||
        !is_index_or_none(frame.action, names->domain.actions.count))
        return false;
    switch (mode) {
    case FRAME_AT:
        return index < names->domain.steps.count;
    case FRAME_GOAL:
        return goal_code_is_sound(frame.code, names->domain.goals.count);
    case FRAME_DELAYED:
        return delay_code_is_sound(frame.code, names->delays.count);
    case FRAME_STUCK:
        return index == THRONG_NO_PLAN || index == THRONG_LIMIT;
    case FRAME_NEWS:
        return news_is_sound(dossier, frame);
    default:
        return index == 0;
    }
}

static bool heritage_is_sound(const dossier *dossier) {
    const char *name = dossier->heritage_names.items,
               *end = name ? name + dossier->heritage_names.count : NULL;
    if (name && name < end && end[-1] != '\0')
        return false;
    for (uint32_t fact = 0; fact < dossier->fact_ranges.count; fact++, name += strlen(name) + 1)
        if (name == end || check_name(text_of(name), (source_location){0}, NULL) != THRONG_OK ||
            dossier->fact_ranges.items[fact] - 1 >= THRONG_MAX_COUNTER)
            return false;
    return true;
}

static bool lists_are_sound(const memento *past) {
    bool sound = floor_memento_is_sound(&past->floor);
    for (uint32_t i = 0; i < past->entries.count; i++)
        sound &= past->entries.items[i].until_next > 0;
    for (uint32_t i = 0; i < past->areas.count; i++)
        sound &= past->areas.items[i].priority_count <= MOST_PRIORITIES;
    for (uint32_t i = 0; i < past->journeys.count; i++)
        sound &= past->journeys.items[i].goal < past->names.domain.goals.count;
    for (uint32_t i = 0; i < past->bars.count; i++)
        sound &= past->bars.items[i].action < past->actions.count;

    for (uint32_t i = 0; i < past->coming.count; i++)
        sound &= past->coming.items[i].entry < past->entries.count;
    return sound;
}

bool dossier_is_sound(const dossier *dossier) {
    const memento *past = &dossier->memento;
    const scenario_hashes *names = &past->names;
    bool sound = dossier->frames.count > 0 && past->totals.tick < (uint64_t)1 << 52 &&
                 past->totals.balance > -((int64_t)1 << 52) &&
                 past->globals.count == names->domain.globals.count &&
                 past->actions.count == names->domain.actions.count &&
                 past->entries.count == names->entries.count &&
                 past->areas.count == names->areas.count &&
                 past->area_records.count == names->areas.count &&
                 past->events_held.count == names->events.count &&
                 names->domain.owners.count == names->domain.steps.count;
    for (uint32_t number = 1; sound && number < dossier->frames.count; number++)
        sound = frame_is_sound(dossier, number);
    sound &= dossier->note.count == 0 || dossier->note.items[dossier->note.count - 1] == '\0';
    return sound && heritage_is_sound(dossier) && lists_are_sound(past);
}

static bool visit_is_sound(const dossier *dossier, const columns *columns, size_t row) {
    const memento *past = &dossier->memento;
    const visitor *visitor = (const struct visitor *)columns->attached[SLOT_VISITORS].items + row;
    const uint32_t *alarms = columns->attached[SLOT_ARRIVAL_TICKS].items;
    const claim *claims = columns->attached[SLOT_CLAIMS].items;
    bool vacant = bit_get(columns->vacant, row);
    frame_mode mode = mode_of(dossier, columns->cursors[row]);
    bool is_acting = mode == FRAME_AT ||
                     (mode == FRAME_NEWS && columns->due[row] == (past->totals.tick & CLOCK_MASK));
    if ((visitor->stage != TRAVELLING && alarms[row] != NEVER) ||
        (!vacant && !(visitor->speed >= 1e-3F)) ||
        (claims && claims[row].area_plus_one > (vacant ? 0 : past->areas.count)))
        return false;
    return visitor->stage == AT_LARGE ||
           (is_acting && visitor->area < past->areas.count &&
            visitor->action < past->actions.count &&
            visitor->priority <= past->areas.items[visitor->area].priority_count);
}

/* A row is vacant if, and only if, it has no cursor or one that has left; then it is never due. */
static bool rows_are_sound(const dossier *dossier, const columns *columns, size_t word) {
    const uint32_t *cursors = columns->cursors + word * 64;
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (size_t bit = 0; bit < 64; bit++) {
        lowest = MIN(lowest, cursors[bit]);
        highest = MAX(highest, cursors[bit]);
    }
    if (highest >= dossier->frames.count)
        return false;
    uint64_t vacant = columns->vacant[word], modes = 0;
    bool is_full = vacant == 0 && lowest > 0; /* As most are, and then no row needs a branch. */
    if (is_full)
#pragma GCC unroll 8
        for (size_t bit = 0; bit < 64; bit++)
            modes |= MODE(dossier->frames.items[cursors[bit]].code >> 48);
    for (size_t bit = 0; !is_full && bit < 64; bit++)
        if (!(vacant >> bit & 1))
            modes |= MODE(mode_of(dossier, cursors[bit]));
        else if (mode_of(dossier, cursors[bit]) < FRAME_LEFT ||
                 columns->due[word * 64 + bit] != NEVER)
            return false;
    return !(modes & (MODE(FRAME_GOAL) | MODE(FRAME_LEFT) | NO_PARENT));
}

static bool has_slot(const columns *columns, slot slot, size_t item_size) {
    return columns->attached[slot].items && columns->attached[slot].item_size == item_size;
}

bool columns_are_sound(const dossier *dossier, const columns *columns) {
    bool has_visits = dossier->memento.areas.count > 0,
         has_claims = columns->attached[SLOT_CLAIMS].items;
    if (has_visits ? !has_slot(columns, SLOT_VISITORS, sizeof(visitor)) ||
                         !has_slot(columns, SLOT_ARRIVAL_TICKS, sizeof(uint32_t)) ||
                         (has_claims && !has_slot(columns, SLOT_CLAIMS, sizeof(claim)))
                   : columns->attached[SLOT_VISITORS].items ||
                         columns->attached[SLOT_ARRIVAL_TICKS].items || has_claims)
        return false;
    for (size_t word = 0; word < columns->used / 64; word++)
        if (!rows_are_sound(dossier, columns, word))
            return false;
    for (size_t row = 0; has_visits && row < columns->used; row++)
        if (!visit_is_sound(dossier, columns, row))
            return false;
    const memento *past = &dossier->memento;
    return minds_memento_is_sound(&past->minds, columns->used) &&
           event_times_are_sound(&past->event_times, past->names.events.count, columns->vacant,
                                 columns->used);
}
