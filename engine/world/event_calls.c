/* What a host may ask of a scenario's events. */
#include "world/scenario.h"

bool throng_event_gives_goal(const throng_scenario *scenario, uint32_t event) {
    return scenario && event < scenario->written_event_count &&
           scenario->events.items[scenario->first_parts[event]].goal != THRONG_NONE;
}
