/* Dijkstra's search outward from a site. As in Lazy Theta* (Nash, Koenig and Tovey), a waypoint
 * skips the next one whenever it can, so routes run at any angle and turn only where they must. */
#include "walk/roadmap.h"

/* What a second on a link costs, beside a metre of floor. */
#define METRES_A_SECOND 1.2F
#define UNSEEN UINT32_MAX
#define SETTLED (UINT32_MAX - 1)

typedef struct route_job {
    const roadmap *roadmap;
    const terrain *terrain;
    const site_list *sites;
    const link_list *links;
    VECTOR(size_t) pending; /* The sites whose routes are to be found. */
    bool *is_landing;       /* For each waypoint: some link ends there. */
    uint32_t *scratch;      /* Two numbers a waypoint for each worker. */
} route_job;

typedef struct frontier {
    leg *route;
    uint32_t *heap, *positions;
    uint32_t count;
} frontier;

static void put_in_heap(frontier *f, uint32_t position, uint32_t waypoint) {
    f->heap[position] = waypoint;
    f->positions[waypoint] = position;
}

static void offer(frontier *f, uint32_t waypoint, leg offered) {
    if (offered.cost >= f->route[waypoint].cost || f->positions[waypoint] == SETTLED)
        return;
    f->route[waypoint] = offered;
    uint32_t at = f->positions[waypoint] == UNSEEN ? f->count++ : f->positions[waypoint];
    for (; at > 0 && f->route[f->heap[(at - 1) / 2]].cost > offered.cost; at = (at - 1) / 2)
        put_in_heap(f, at, f->heap[(at - 1) / 2]);
    put_in_heap(f, at, waypoint);
}

static uint32_t take_cheapest(frontier *f) {
    uint32_t cheapest = f->heap[0], last = f->heap[--f->count], at = 0;
    for (uint32_t child = 1; child < f->count; at = child, child = 2 * at + 1) {
        child += child + 1 < f->count &&
                 f->route[f->heap[child + 1]].cost < f->route[f->heap[child]].cost;
        if (f->route[f->heap[child]].cost >= f->route[last].cost)
            break;
        put_in_heap(f, at, f->heap[child]);
    }
    put_in_heap(f, at, last);
    f->positions[cheapest] = SETTLED;
    return cheapest;
}

static void straighten(const route_job *job, leg *route, uint32_t index) {
    const waypoint *waypoints = job->roadmap->waypoints.items;
    uint32_t next = route[index].next;
    if (next >= RIDE || route[next].next >= RIDE)
        return;
    uint32_t beyond = route[next].next;
    float cost =
        route[beyond].cost + terrain_cost(job->terrain, waypoints[index].at, waypoints[beyond].at);
    if (cost <= route[index].cost * 1.00001F)
        route[index] = (leg){cost, beyond};
}

static void offer_rides(const route_job *job, frontier *f, uint32_t landing) {
    for (uint32_t i = 0; i < job->links->count; i++) {
        const site_link *link = &job->links->items[i];
        if (link->is_open && job->sites->items[link->to].waypoint == landing)
            offer(f, job->sites->items[link->from].waypoint,
                  (leg){f->route[landing].cost + link->seconds * METRES_A_SECOND, RIDE + i});
    }
}

static void find_route(const route_job *job, site *site, uint32_t *scratch) {
    const roadmap *map = job->roadmap;
    frontier f = {site->route, .heap = scratch, .positions = scratch + map->waypoints.count};
    for (uint32_t i = 0; i < map->waypoints.count; i++) {
        f.route[i] = (leg){INFINITY, ARRIVED};
        f.positions[i] = UNSEEN;
        vec at = map->waypoints.items[i].at;
        if (i == site->waypoint || site_holds(site, at))
            offer(&f, i, (leg){0, ARRIVED});
    }
    size_t reached = 0;
    for (; f.count > 0; reached++) {
        uint32_t index = take_cheapest(&f);
        straighten(job, f.route, index);
        const approach *approaches = map->approaches + (size_t)index * SECTORS;
        for (size_t i = 0; i < SECTORS; i++)
            offer(&f, approaches[i].from, (leg){f.route[index].cost + approaches[i].cost, index});
        if (job->is_landing[index])
            offer_rides(job, &f, index);
    }
    site->is_in_reach_of_all = reached == map->waypoints.count;
}

static void find_routes(void *context, size_t begin, size_t end, uint32_t worker) {
    const route_job *job = context;
    for (size_t i = begin; i < end; i++)
        find_route(job, &job->sites->items[job->pending.items[i]],
                   job->scratch + 2 * job->roadmap->waypoints.count * worker);
}

static bool list_pending(route_job *job, memory *memory) {
    for (size_t i = 0; i < job->sites->count; i++) {
        site *site = &job->sites->items[i];
        if (site->is_wanted && !site->route &&
            !(VECTOR_PUSH(memory, &job->pending, i) &&
              memory_resize(memory, &site->route, 0, job->roadmap->waypoints.count, sizeof(leg))))
            return false;
    }
    return true;
}

bool routes_find(const roadmap *roadmap, memory *memory, team *team, const terrain *terrain,
                 site_list *sites, const link_list *links) {
    size_t count = roadmap->waypoints.count;
    route_job job = {.roadmap = roadmap, .terrain = terrain, .sites = sites, .links = links};
    job.is_landing = memory_zeroed(memory, count, sizeof(bool));
    job.scratch = memory_allocate(memory, 2 * count * team->size, sizeof(uint32_t));
    bool done = job.is_landing && job.scratch && list_pending(&job, memory);
    for (size_t i = 0; i < links->count && done; i++)
        job.is_landing[sites->items[links->items[i].to].waypoint] = true;
    if (done)
        parallel_for(team, job.pending.count, job.pending.count * count, find_routes, &job);
    for (size_t i = 0; i < job.pending.count && !done; i++) {
        site *site = &sites->items[job.pending.items[i]];
        memory_release(memory, site->route);
        site->route = NULL;
    }
    RELEASE_ALL(memory, job.pending.items, job.is_landing, job.scratch);
    return done;
}
