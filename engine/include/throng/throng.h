/* Throng tells each of millions of agents what to do next, every tick.
 *
 * Describe a scenario with a builder (builder.h) or load one (formats.h), create a world from it
 * (world.h), add agents (agents.h), and tick. */
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

#include "throng/agents.h"
#include "throng/areas.h"
#include "throng/base.h"
#include "throng/builder.h"
#include "throng/decide.h"
#include "throng/delays.h"
#include "throng/diagram.h"
#include "throng/event_times.h"
#include "throng/explain.h"
#include "throng/firings.h"
#include "throng/floor.h"
#include "throng/goods.h"
#include "throng/inspect.h"
#include "throng/measures.h"
#include "throng/numbers.h"
#include "throng/orders.h"
#include "throng/population.h"
#include "throng/progress.h"
#include "throng/questions.h"
#include "throng/results.h"
#include "throng/scenario.h"
#include "throng/snapshot.h"
#include "throng/solver.h"
#include "throng/stations.h"
#include "throng/targets.h"
#include "throng/timing.h"
#include "throng/trips.h"
#include "throng/venue.h"
#include "throng/walk.h"
#include "throng/world.h"

#endif
