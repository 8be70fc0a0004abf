/* Going over a crowd, or a fair share of it, to picture it as dots or as a density map. */
#ifndef SCENE_SAMPLING_H
#define SCENE_SAMPLING_H

#include "scene.h"

/* Agents are picked by their numbers, so a sample with the same salt has the same agents from one
 * tick to the next. */
typedef struct agent_sample {
    double share;
    uint32_t salt;
} agent_sample;

#define EVERYONE ((agent_sample){1, 0})

/* About `most` of the population. */
agent_sample sample_of(uint64_t population, uint64_t most, uint32_t salt);

/* Positions are on the map, and x is not a number for an agent that is not. Returns whether to go
 * on. */
typedef bool batch_handler(void *context, const throng_agent_info *infos, size_t count);
void visit_agents(const scene *viewed, agent_sample picked, batch_handler *handle, void *context);

/* Agents in each cell of a window, in rows from the south. */
typedef struct density {
    box window;
    uint32_t columns, rows;
    float *cells;
} density;

/* Returns false if memory ran out. The caller frees the cells. */
bool open_density(density *map, box window, uint32_t columns, uint32_t rows);
/* Each agent counts for `weight`. Walkers are all counted, whatever the sample. Returns about how
 * many are in the window. */
double add_to_density(density *map, const scene *viewed, agent_sample picked, double weight);
json_t *density_json(const density *map);

/* Up to `most` of the agents in the window, packed as web/dots.js reads them. */
json_t *dots_json(const scene *viewed, agent_sample picked, box window, size_t most);

#endif
