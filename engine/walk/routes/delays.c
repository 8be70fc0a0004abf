#include "walk/links/lift_loads.h"

/* The flow through each metre round a corner, before people slow one another. */
#define FREE_FLOW 0.7F
/* So that a few who happen to be near a portal do not count as a stream. */
#define SHORTEST_STREAM_SECONDS 5.0F
/* A wait this short sways nobody. */
#define SLIGHT_SECONDS 1.5F
/* A bottleneck's flow is averaged over the longer of this, and the time that so many take. */
#define LEAST_FLOW_SECONDS 10.0F
#define FLOW_PEOPLE 25.0F
/* It counts as passing its usual flow unless it passes less than this share of that. */
#define SOUND_FLOW 0.8F
#define LEAST_FLOW 0.05F
/* The share of the way to the longest wait that a delay moves in each census. */
#define DAMPING 0.4F
/* The share of their round trip that those aboard a lift have left, on the whole. */
#define RIDE_LEFT 0.5F
/* A published delay stands until it is out by this share. */
#define TOLERANCE 0.15F

/* A queue stands at a bottleneck if so many are within its first few bands. */
enum { QUEUE_BANDS = 4, QUEUE_PEOPLE = 4, CROWD_PEOPLE = 25 };
/* The entries of tables that may be refreshed in a second: so many, and more for each walker. */
enum { REFRESHED_ENTRIES = 20000, ENTRIES_A_WALKER = 2 };

bool delays_init(delays *d, memory *memory, const roadmap *map, box floor) {
    size_t count = map->bottleneck_count, waypoints = map->waypoints.count;
    *d = (delays){.totals.refreshed = UINT32_MAX, .is_quiet = true};
    return (d->bottlenecks = memory_zeroed(memory, count, sizeof *d->bottlenecks)) &&
           (d->is_busy = memory_zeroed(memory, count, sizeof *d->is_busy)) &&
           (d->spreads = memory_zeroed(memory, waypoints, sizeof *d->spreads)) &&
           (d->newer.queues = memory_zeroed(memory, count, sizeof(published_queue))) &&
           (d->older.queues = memory_zeroed(memory, count, sizeof(published_queue))) &&
           (d->counts = memory_zeroed(memory, count, sizeof *d->counts)) &&
           (d->is_counted = memory_zeroed(memory, count, sizeof *d->is_counted)) &&
           (d->demands = memory_zeroed(memory, waypoints, sizeof *d->demands)) &&
           density_init(&d->density, memory, floor) &&
           VECTOR_RESERVE(memory, &d->changed_zones, map->zones.count);
}

void delays_release(delays *d, memory *memory) {
    RELEASE_ALL(memory, d->bottlenecks, d->is_busy, d->spreads, d->newer.queues, d->older.queues,
                d->counts, d->is_counted, d->demands, d->density.counts, d->changed_zones.items);
    *d = (delays){0};
}

static bool has_changed_exit(const delays *d, const roadmap *map, const zone *zone) {
    FOR_SLICE(exit, map->hops.items, zone->exits)
        if (memcmp(&d->newer.queues[exit->bottleneck], &d->older.queues[exit->bottleneck],
                   sizeof(published_queue)) != 0)
            return true;
    return false;
}

void delays_sum_up(delays *d, const roadmap *map) {
    uint32_t newer = 0, older = 0;
    uint8_t busy = 0;
    for (uint32_t i = 0; i < map->bottleneck_count; i++) {
        newer |= d->newer.queues[i].delay;
        older |= d->older.queues[i].delay;
        busy |= d->is_busy[i];
    }
    for (size_t i = 0; i < map->waypoints.count; i++)
        busy |= d->spreads[i];
    d->newer.has_any = newer != 0;
    d->older.has_any = older != 0;
    d->is_quiet = (newer | older | busy) == 0;
    d->changed_zones.count = 0;
    for (uint32_t zone = 0; (newer | older) != 0 && zone < map->zones.count; zone++)
        if (has_changed_exit(d, map, &map->zones.items[zone]))
            d->changed_zones.items[d->changed_zones.count++] = zone;
}

static float spread_for(float demand) {
    return MAX(demand / FREE_FLOW - 1, 0);
}

static float end_of_band(int band) {
    return (float)((band + 1) * (band + 1)) / 4;
}

/* Returns the flow that those who queue can expect. It is less than usual where the way beyond is
 * full, or people come the other way. */
static float measure_flow(throng_walk *walk, uint32_t index) {
    const roadmap *map = &walk->roadmap;
    bottleneck *own = &walk->delays.bottlenecks[index];
    uint32_t link = link_of_bottleneck(map, index), passed = own->passed, queuing = 0;
    float usual;
    if (link == THRONG_NONE) {
        edge portal = portal_of_bottleneck(map, index);
        usual = walk->calibration.door_flow * vec_distance(portal.a, portal.b);
        own->passed = 0;
    } else {
        usual = walk->links.items[link].flow;
        own->passed = (uint32_t)walk->links.items[link].boarded;
        passed = own->passed - passed;
    }
    FOR_ARRAY(count, walk->delays.counts[index].bands, QUEUE_BANDS)
        queuing += *count;
    own->has_queue = queuing >= CROWD_PEOPLE;
    bool is_measured = queuing >= QUEUE_PEOPLE && own->delay > 0;
    float shortfall = is_measured ? 1 - (float)passed / (usual * CENSUS_SECONDS) : 0;
    own->shortfall += (shortfall - own->shortfall) * CENSUS_SECONDS /
                      MAX(LEAST_FLOW_SECONDS, FLOW_PEOPLE / usual);
    own->shortfall = MAX(own->shortfall, -1);
    return usual * clamped((1 - own->shortfall) / SOUND_FLOW, LEAST_FLOW, 1);
}

/* The last of a band gets through when those nearer have, or when it has walked there. Each takes
 * `gap` seconds, and none goes before `first` seconds are up. */
static void find_waits(bottleneck *own, const uint32_t counts[BANDS], float gap, float first) {
    float through = first, longest = own->least_wait = MAX(first - gap - SLIGHT_SECONDS, 0);
    for (int band = 0; band < BANDS; band++) {
        float walking = end_of_band(band) / METRES_A_SECOND;
        through = MAX(through + (float)counts[band] * gap, walking);
        own->waits[band] = MAX(through - walking - gap - SLIGHT_SECONDS, 0);
        own->reach = own->waits[band] > longest ? walking : own->reach;
        longest = MAX(longest, own->waits[band]);
    }
    own->delay += (longest - own->delay) * DAMPING;
    own->delay = longest == 0 && own->delay < SLIGHT_SECONDS ? 0 : own->delay;
}

/* All who go one way share the cars, and any on other landings may be served first. So a wait
 * holds at every landing, even one where nobody is. `first` to `end` are the links from one landing
 * that go one way. */
static void measure_landing(throng_walk *walk, const lift_load *load, uint32_t first,
                            uint32_t end) {
    delays *d = &walk->delays;
    const site_link *link = &walk->links.items[first];
    uint32_t way = link->end < link->start, elsewhere = load->coming[way], counts[BANDS] = {0};
    uint32_t index = bottleneck_of_link(&walk->roadmap, first), last = index + end - first;
    if (elsewhere + load->aboard[way] == 0 || !link->is_open)
        return;
    for (uint32_t i = index; i < last; i++)
        for (int band = 0; d->is_counted[i] && band < BANDS; band++) {
            counts[band] += d->counts[i].bands[band];
            elsewhere -= d->counts[i].bands[band];
        }
    float ahead = (float)elsewhere + RIDE_LEFT * (float)load->aboard[way];
    for (uint32_t i = index; i < last; i++) {
        find_waits(&d->bottlenecks[i], counts, load->gap, ahead * load->gap + load->blocked);
        d->is_counted[i] = true;
    }
}

static void measure_lift(throng_walk *walk, const connector *c) {
    lift_load load = load_of_lift(walk, c);
    const site_link *links = walk->links.items;
    for (uint32_t i = c->first_link, first = i, end = i + c->link_count; i < end; i++)
        if (i + 1 == end || links[i + 1].start != links[i].start ||
            links[i].end + 1 == links[i].start) {
            measure_landing(walk, &load, first, i + 1);
            first = i + 1;
        }
}

/* Returns how many head for the bottleneck. */
static uint32_t measure_bottleneck(throng_walk *walk, uint32_t index) {
    bottleneck *own = &walk->delays.bottlenecks[index];
    head_count *counted = &walk->delays.counts[index];
    uint32_t *counts = counted->bands, people = 0;
    float gap = 1 / measure_flow(walk, index), demand = 0;
    if (!is_open_lift(walk, index))
        find_waits(own, counts, gap, 0);
    for (int band = 0; band < BANDS; band++) {
        people += counts[band];
        demand = MAX(demand, (float)people /
                                 (end_of_band(band) / METRES_A_SECOND + SHORTEST_STREAM_SECONDS));
    }
    float aside = (float)(counted->sides[FROM_START] + counted->sides[FROM_END]);
    float all = (float)MAX(people, 1);
    own->stream = (stream){spread_for(demand), (float)counted->sides[FROM_START] / all,
                           (float)counted->sides[FROM_END] / all,
                           (float)counted->decimetres / 10 / MAX(aside, 1)};
    *counted = (head_count){0};
    return people;
}

static void publish(delays *d, uint32_t count) {
    SWAP(d->newer, d->older);
    for (uint32_t i = 0; i < count; i++) {
        published_queue old = d->older.queues[i], now = {0};
        const bottleneck *own = &d->bottlenecks[i];
        if (d->is_busy[i] && own->delay > 0)
            now = (published_queue){(uint32_t)cost_of_seconds(own->delay),
                                    (uint32_t)cost_of_seconds(own->delay + own->reach)};
        float tolerance = TOLERANCE * seconds_in(old.delay) + SLIGHT_SECONDS;
        bool stands = now.delay > 0 && fabsf(own->delay - seconds_in(old.delay)) <= tolerance &&
                      (old.delay == 0 ||
                       fabsf(seconds_in(now.clearing) - seconds_in(old.clearing)) <= tolerance);
        d->newer.queues[i] = stands ? old : now;
    }
}

void delays_measure(throng_walk *walk) {
    const roadmap *map = &walk->roadmap;
    delays *d = &walk->delays;
    double people = 0;
    FOR_EACH(c, walk->connectors.all)
        if (c->car_count > 0)
            measure_lift(walk, c);
    for (uint32_t i = 0; i < map->bottleneck_count; i++) {
        if (d->is_counted[i])
            people += measure_bottleneck(walk, i);
        else if (d->is_busy[i])
            d->bottlenecks[i] = (bottleneck){0};
        d->is_busy[i] = d->is_counted[i];
        d->is_counted[i] = false;
    }
    for (size_t i = 0; i < map->waypoints.count; i++) {
        float spread = spread_for((float)(int32_t)d->demands[i] / DEMANDS_A_PERSON);
        d->spreads[i] = (uint8_t)MIN(spread * MARGINS_A_METRE, UINT8_MAX);
        d->demands[i] = 0;
    }
    bool publishes = d->totals.refreshed == UINT32_MAX;
    if (publishes)
        publish(d, map->bottleneck_count);
    delays_sum_up(d, map);
    if (!publishes || d->changed_zones.count == 0)
        return;
    double entries = (REFRESHED_ENTRIES + ENTRIES_A_WALKER * people) * walk->pace_seconds;
    d->totals.sites_a_pace = (uint32_t)(entries / (double)map->hops.count) + 1;
    d->totals.refreshed = 0;
}
