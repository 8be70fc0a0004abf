/* Turning the positions of an answer, whose frames are the solver's own, into interned frames. */
#include "plan/lookahead.h"

#include <string.h>

/* Nearly every frame is known, and `view` finds those without a call. */
static uint32_t find_or_intern(const table *view, frames *frames, uint32_t parent, uint64_t code) {
    uint32_t number = table_find(view, parent, code);
    return __builtin_expect(number != 0, 1) ? number : frames_intern(frames, parent, code);
}

bool solver_intern(solver *solver, frames *frames, const position *positions, size_t count,
                   uint32_t *numbers) {
    size_t unseen = solver->locals.count - solver->interned.count;
    solver->chain.count = 0;
    if (!HAS_ROOM(solver, interned, unseen) || !HAS_ROOM(solver, chain, solver->locals.count))
        return false;
    uint32_t *interned = solver->interned.items, *chain = solver->chain.items;
    memset(interned + solver->interned.count, 0, unseen * sizeof *interned);
    solver->interned.count += unseen;

    const frame *locals = solver->locals.items;
    const table view = table_view(&frames->table);
    for (size_t i = 0; i < count; i++) {
        uint32_t below = positions[i].parent;
        size_t length = 0;
        while (below & LOCAL_FRAME) {
            uint32_t local = chain[length] = below & ~LOCAL_FRAME;
            below = interned[local];
            if (below != 0)
                break;
            below = frame_parent(&locals[local]);
            length++;
        }
        while (length > 0 && below != 0) {
            uint32_t local = chain[--length];
            below = interned[local] = find_or_intern(&view, frames, below, locals[local].key.bits);
        }
        uint64_t code = frame_code(FRAME_AT, positions[i].step, 0);
        if (below == 0 || (numbers[i] = find_or_intern(&view, frames, below, code)) == 0)
            return false;
    }
    return true;
}
