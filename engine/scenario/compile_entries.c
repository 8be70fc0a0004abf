#include "crowd/durations.h"
#include "domain/lookup.h"
#include "scenario/compile_recipes.h"

enum { MOST_ARRIVALS_A_TICK = 10000000 };

typedef struct entry_assembly {
    const assembly *assembly;
    const draft_entry *written;
    entry *entry;
    recipe *recipes;
    party_odds *parties;
} entry_assembly;

static throng_status find_kind(const entry_assembly *work, size_t index, const draft_kind **kind) {
    const assembly *assembly = work->assembly;
    *kind = NULL;
    if (work->written->def.kind_count == 0)
        return THRONG_OK;
    const tag *name = &assembly->tags[work->written->kinds[index].tag];
    uint32_t number;
    TRY(lookup_among(&assembly->scenario->kind_names, THRONG_AGENT_KIND, name->name, name->location,
                     &number, assembly->error));
    *kind = &assembly->builder->kinds.items[number];
    return THRONG_OK;
}

static const draft_traits *group_traits(const entry_assembly *work, const draft_kind *kind) {
    return kind && kind->traits.group_weight_count > 0 ? &kind->traits : &work->written->traits;
}

/* A kind's share is of agents, so one that comes in larger groups comes less often. */
static void add_parties(const entry_assembly *work, const draft_traits *groups, double share) {
    entry *entry = work->entry;
    const double alone = 1, *weights = groups->group_weight_count ? groups->group_weights : &alone;
    uint32_t largest = MAX(groups->group_weight_count, 1);
    double members = 0;
    for (uint32_t size = 1; size <= largest; size++)
        members += weights[size - 1] * size;
    for (uint32_t size = 1; size <= largest; size++) {
        if (weights[size - 1] == 0)
            continue;
        double before = entry->party_count ? work->parties[entry->party_count - 1].sum : 0;
        work->parties[entry->party_count++] =
            (party_odds){before + share * weights[size - 1] / members,
                         (uint16_t)entry->recipe_count, (uint16_t)size};
        entry->has_groups |= size > 1;
    }
    entry->mean_party += share;
}

static throng_status compile_kinds(entry_assembly *work, uint32_t index) {
    const assembly *assembly = work->assembly;
    const draft_entry *written = work->written;
    entry *entry = work->entry;
    size_t kind_count = MAX(written->def.kind_count, 1), party_room = 0;
    const draft_kind *kind;
    for (size_t i = 0; i < kind_count; i++) {
        TRY(find_kind(work, i, &kind));
        party_room += MAX(group_traits(work, kind)->group_weight_count, 1);
    }
    entry->recipes = work->recipes = ARENA_NEW(&assembly->domain->arena, recipe, kind_count);
    entry->parties = work->parties = ARENA_NEW(&assembly->domain->arena, party_odds, party_room);
    TRY_MEMORY(assembly->error, work->recipes && work->parties);

    uint32_t delay;
    TRY(assemble_delay(assembly, written->def.delay, &delay));
    for (size_t i = 0; i < kind_count; i++) {
        recipe *recipe = &work->recipes[entry->recipe_count];
        double share = written->def.kind_count ? written->kinds[i].number : 1;
        *recipe = (struct recipe){.delay = delay, .entry = index};
        TRY(find_kind(work, i, &kind));
        TRY(compile_recipe(assembly, written, kind, recipe));
        if (recipe->goal_count == 0 || share == 0)
            continue;
        add_parties(work, group_traits(work, kind), share);
        entry->recipe_count++;
    }
    double total = entry->party_count ? work->parties[entry->party_count - 1].sum : 1;
    for (uint32_t i = 0; i < entry->party_count; i++)
        work->parties[i].sum /= total;
    entry->mean_party = entry->has_groups ? entry->mean_party / total : 1;
    assembly->scenario->venue.has_groups |= entry->has_groups;
    return THRONG_OK;
}

static throng_status compile_schedules(const entry_assembly *work) {
    const assembly *assembly = work->assembly;
    const throng_entry_def *def = &work->written->def;
    double tick_seconds = assembly->scenario->tick_seconds;
    entry *entry = work->entry;
    dated *rates = ARENA_NEW(&assembly->domain->arena, dated, def->rate_count + 1);
    dated *timetable = ARENA_NEW(&assembly->domain->arena, dated, def->timetable_count);
    TRY_MEMORY(assembly->error, rates && timetable);
    for (size_t i = 0; i <= def->rate_count; i++) {
        throng_timed from = i == 0 ? (throng_timed){0, def->rate} : def->rates[i - 1];
        if (from.value * tick_seconds > MOST_ARRIVALS_A_TICK)
            return REFUSE_AT(assembly->error, work->written->rate_location,
                             "at most %d agents may arrive in a tick", MOST_ARRIVALS_A_TICK);
        rates[i] =
            (dated){tick_at(from.at, tick_seconds), from.value * tick_seconds / entry->mean_party};
    }
    for (size_t i = 0; i < def->timetable_count; i++)
        timetable[i] =
            (dated){tick_at(def->timetable[i].at, tick_seconds), def->timetable[i].value};
    entry->rates = rates;
    entry->rate_count = def->rate_count + 1;
    entry->timetable = timetable;
    entry->timetable_count = def->timetable_count;
    return THRONG_OK;
}

static throng_status compile_entry(const assembly *assembly, uint32_t index) {
    const draft_entry *written = &assembly->builder->entries.items[index];
    entry *entry = &assembly->scenario->entries[index];
    entry_assembly work = {assembly, written, .entry = entry};
    double square_metres;
    *entry = (struct entry){.agents = written->def.agents,
                            .starts_closed = written->def.closed,
                            .salt = text_hash(assembly->tags[written->own.tags.first].name)};
    TRY(assemble_name(assembly, &assembly->scenario->entry_names, written->own, "entries"));
    TRY(assemble_shape(assembly, written->def.shape, &entry->shape, &entry->centre,
                       &square_metres));
    TRY(compile_kinds(&work, index));
    return compile_schedules(&work);
}

throng_status compile_entries(const assembly *assembly) {
    throng_scenario *scenario = assembly->scenario;
    const throng_builder *builder = assembly->builder;
    for (size_t kind = 0; kind < builder->kinds.count; kind++)
        TRY(assemble_name(assembly, &scenario->kind_names, builder->kinds.items[kind].own,
                          "kinds"));
    scenario->entry_count = (uint32_t)builder->entries.count;
    scenario->entries = ARENA_NEW(&scenario->domain.arena, entry, scenario->entry_count);
    TRY_MEMORY(assembly->error, scenario->entries);
    uint64_t agents = 0;
    for (uint32_t index = 0; index < scenario->entry_count; index++) {
        TRY(compile_entry(assembly, index));
        if ((agents += scenario->entries[index].agents) > THRONG_MAX_AGENTS)
            return REFUSE_AT(assembly->error,
                             assembly->tags[builder->entries.items[index].own.tags.first].location,
                             "a world may have at most %d agents", THRONG_MAX_AGENTS);
    }
    return THRONG_OK;
}
