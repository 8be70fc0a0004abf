#include "flows.h"

static const double remembered_seconds = 30;
static const double faintest = 1e-6;

static void fade(flows *self) {
    for (int from = 0; from < FLOW_NODES; from++)
        for (double *moves = self->moves[from]; moves < self->moves[from] + FLOW_NODES; moves++)
            *moves = *moves > faintest ? *moves * 0.75 : 0;
    self->seconds *= 0.75;
}

static int node_of(const scene *viewed, uint32_t action, int otherwise) {
    return action == THRONG_NONE ? otherwise : viewed->families.of_action[action];
}

void note_flows(flows *self, const scene *viewed, const throng_events *events) {
    if (self->seconds >= remembered_seconds)
        fade(self);
    self->seconds += throng_tick_seconds(viewed->scenario);
    for (size_t i = 0; i < events->count; i++) {
        uint16_t flags = events->flags[i];
        int from =
            node_of(viewed, events->ended[i], flags & THRONG_SPAWNED ? FLOW_ARRIVAL : FAMILY_IDLE);
        int to = node_of(viewed, events->begun[i], flags & THRONG_LEFT ? FLOW_FINISH : FAMILY_IDLE);
        self->moves[from][to]++;
    }
}

json_t *flows_json(const flows *self) {
    json_t *list = json_array();
    for (int from = 0; from < FLOW_NODES; from++)
        for (int to = 0; to < FLOW_NODES; to++)
            if (self->moves[from][to] > 0)
                list = with_item(
                    list, json_pack("[i, i, f]", from, to, self->moves[from][to] / self->seconds));
    return list;
}

json_t *save_flows(const flows *self) {
    return json_pack("[f, o]", self->seconds, flows_json(self));
}

void restore_flows(flows *self, json_t *saved) {
    json_t *list = NULL;
    memset(self, 0, sizeof *self);
    json_unpack(saved, "[f, o]", &self->seconds, &list);
    int from, to;
    double rate;
    for (size_t i = 0; json_unpack(json_array_get(list, i), "[i, i, f]", &from, &to, &rate) == 0;
         i++)
        self->moves[from][to] = rate * self->seconds;
}
