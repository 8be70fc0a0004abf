#include "map_delays.h"

#include "throng/delays.h"
#include "walkers.h"

enum { BATCH_AGENTS = 256 };

bool fit_delay_book(delay_book *self, const throng_world *world) {
    size_t rows = views_of(world).rows;
    if (rows <= self->rows)
        return true;
    rows += self->rows / 4;
    booked_delay *booked = realloc(self->booked, rows * sizeof *booked);
    self->booked = booked ? booked : self->booked;
    uint32_t *places = realloc(self->last_places, rows * sizeof *places);
    self->last_places = places ? places : self->last_places;
    for (; booked && places && self->rows < rows; self->rows++) {
        booked[self->rows] = (booked_delay){0};
        places[self->rows] = THRONG_NONE;
    }
    return booked && places;
}

void free_delay_book(delay_book *self) {
    free(self->booked);
    free(self->last_places);
}

/* With no tally, the delay is only noted as booked. */
static void book(delay_book *self, const throng_views *views, const throng_delay *now, tally *to) {
    uint32_t number = *(const uint32_t *)item_of(views->numbers, now->row);
    booked_delay *last = &self->booked[now->row];
    booked_delay next = {number + 1, (uint32_t)now->first_tick, (float)now->seconds};
    bool is_same_journey =
        last->number_plus_one == next.number_plus_one && last->first_tick == next.first_tick;
    if (to)
        to->delay += (double)next.seconds - (is_same_journey ? last->seconds : 0);
    *last = next;
}

/* The delay of one who waits to come in is left until it has a place. */
void book_delays(delay_book *self, const throng_world *world, tally *tallies) {
    throng_views views = views_of(world);
    throng_agent agents[BATCH_AGENTS];
    throng_delay delays[BATCH_AGENTS];
    for (size_t row = 0; row < views.rows;) {
        size_t count = 0;
        for (; row < views.rows && count < BATCH_AGENTS; row++)
            if (!tallies || self->last_places[row] != THRONG_NONE) {
                agents[count] = throng_agent_at(world, row);
                if (agents[count])
                    count++;
                else
                    self->last_places[row] = THRONG_NONE;
            }
        expect_ok(throng_get_delays(world, agents, count, delays, NULL));
        for (const throng_delay *each = delays; each < delays + count; each++)
            book(self, &views, each, tallies ? &tallies[self->last_places[each->row]] : NULL);
    }
}

void book_last_delays(delay_book *self, const throng_world *world, const throng_events *events,
                      open_period *open) {
    throng_views views = views_of(world);
    for (size_t i = 0; i < events->count; i++) {
        if (!(events->flags[i] & THRONG_FINISHED))
            continue;
        throng_delay last;
        expect_ok(throng_get_delays(world, &events->agents[i], 1, &last, NULL));
        if (last.row == THRONG_NONE)
            continue;
        uint32_t *place = &self->last_places[last.row];
        book(self, &views, &last,
             &open->tallies[*place == THRONG_NONE ? open->places - 1 : *place]);
        open->totals.finished_delay += last.seconds;
        *place = events->flags[i] & THRONG_LEFT ? THRONG_NONE : *place;
    }
}
