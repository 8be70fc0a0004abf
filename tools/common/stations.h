/* The results of gate lines and vehicles. */
#ifndef COMMON_STATIONS_H
#define COMMON_STATIONS_H

#include "json.h"
#include "throng/stations.h"

/* Adds `gate_lines` and `vehicles` to the results, if the world has any. */
json_t *with_station_results(json_t *results, const throng_world *world);
/* Takes out of such results the gate lines and vehicles that the scenario has. */
void forget_present_stations(json_t *results, const throng_scenario *scenario);

#endif
