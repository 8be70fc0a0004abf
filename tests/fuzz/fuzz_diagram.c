/* The input is an influence diagram: Hugin's NET language, GeNIe's XDSL or BIFXML. */
#include "fuzz/fuzz.h"

#include <math.h>

enum { OBSERVED_NODES = 3 };

static void decide(const throng_diagram *diagram, const throng_evidence *evidence, size_t count) {
    static double utilities[THRONG_MAX_STATES];
    size_t node_count;
    const throng_node *nodes = throng_diagram_nodes(diagram, &node_count);
    throng_decision decision;
    if (!succeeds(throng_decide(diagram, evidence, count, &decision, utilities, &last_error)))
        return;
    INSIST(decision.node < node_count && decision.best < nodes[decision.node].state_count);
    for (size_t option = 0; option < nodes[decision.node].state_count; option++)
        INSIST(isfinite(utilities[option]));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    throng_load_def def = load_of(data, size);
    throng_diagram *diagram;
    if (!succeeds(throng_read_diagram(&def, &diagram, &last_error)))
        return 0;
    for (size_t i = 0; throng_diagram_warning(diagram, i, &last_error); i++)
        INSIST(last_error.message[0]);
    decide(diagram, NULL, 0);
    size_t count;
    const throng_node *nodes = throng_diagram_nodes(diagram, &count);
    for (size_t i = 0; i < count && i < OBSERVED_NODES; i++)
        if (nodes[i].state_count > 0)
            decide(diagram, &(throng_evidence){nodes[i].name, nodes[i].states[0]}, 1);
    throng_diagram_release(diagram);
    return 0;
}
