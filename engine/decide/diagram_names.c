/* Finding a diagram's nodes and states by name. */
#include "base/text.h"
#include "decide/diagram.h"

#include <stdio.h>
#include <string.h>

/* The names lie `stride` bytes apart. */
static uint32_t find_among(const char *const *first, size_t stride, size_t count,
                           const char *name) {
    text wanted = text_trim(text_of(name));
    uint32_t loose = THRONG_NONE, loose_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *each = *(const char *const *)((const char *)first + i * stride);
        if (!text_same(wanted, text_of(each)))
            continue;
        if (memcmp(wanted.start, each, wanted.length) == 0)
            return i;
        loose = i;
        loose_count++;
    }
    return loose_count == 1 ? loose : THRONG_NONE;
}

uint32_t find_node(const throng_diagram *diagram, const char *name) {
    return find_among(&diagram->nodes->name, sizeof *diagram->nodes, diagram->node_count, name);
}

static uint32_t find_state(const throng_node *node, const char *name) {
    return find_among(node->states, sizeof *node->states, node->state_count, name);
}

throng_status require_node(const throng_diagram *diagram, const char *name, place where,
                           uint32_t *node, throng_error *error) {
    *node = find_node(diagram, name);
    if (*node != THRONG_NONE)
        return THRONG_OK;
    suggestion nearest = {.wanted = text_of(name)};
    for (uint32_t i = 0; i < diagram->node_count; i++)
        suggestion_offer(&nearest, diagram->nodes[i].name);
    return REFUSE_AT(error, where, "no node is named '%.*s'%s", QUOTE(nearest.wanted),
                     suggestion_phrase(&nearest));
}

throng_status require_state(const throng_node *node, const char *name, place where, uint32_t *state,
                            throng_error *error) {
    *state = find_state(node, name);
    if (*state != THRONG_NONE)
        return THRONG_OK;
    char list[sizeof error->message] = "none";
    for (size_t i = 0, used = 0; i < node->state_count && used < sizeof list; i++)
        used += (size_t)snprintf(list + used, sizeof list - used, "%s'%s'", i ? ", " : "",
                                 node->states[i]);
    return REFUSE_AT(error, where, "'%s' has no state '%.*s'; it has %s", node->name,
                     QUOTE(text_of(name)), list);
}
