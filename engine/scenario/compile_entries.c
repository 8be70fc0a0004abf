#include "base/scan.h"
#include "crowd/durations.h"
#include "domain/lookup.h"
#include "scenario/scenario.h"

enum { MOST_ARRIVALS_A_TICK = 10000000 };

static throng_status find_kind(const assembly *assembly, const draft_entry *written, size_t index,
                               const draft_kind **kind) {
    *kind = NULL;
    if (written->kinds.count == 0)
        return THRONG_OK;
    const tag *name = &assembly->tags[written->kinds.items[index].tag];
    uint32_t number;
    TRY(lookup_among(&assembly->scenario->kind_names, THRONG_AGENT_KIND, name->name, name->location,
                     &number, assembly->error));
    *kind = &assembly->builder->kinds.items[number];
    return THRONG_OK;
}

static const draft_traits *group_traits(const draft_entry *written, const draft_kind *kind) {
    return kind && kind->traits.group_weights.count > 0 ? &kind->traits : &written->traits;
}

/* A kind's share is of agents, so one that comes in larger groups comes less often. */
static void add_parties(entry *entry, const draft_traits *groups, double share) {
    const double alone = 1,
                 *weights = groups->group_weights.count ? groups->group_weights.items : &alone;
    uint32_t largest = MAX(groups->group_weights.count, 1);
    double members = 0;
    for (uint32_t size = 1; size <= largest; size++)
        members += weights[size - 1] * size;
    for (uint32_t size = 1; size <= largest; size++) {
        if (weights[size - 1] == 0)
            continue;
        double before = entry->party_count ? entry->parties[entry->party_count - 1].sum : 0;
        entry->parties[entry->party_count++] =
            (party_odds){before + share * weights[size - 1] / members,
                         (uint16_t)entry->recipe_count, (uint16_t)size};
        entry->has_groups |= size > 1;
    }
    entry->mean_party += share;
}

/* The column of the entry's population that names kinds, or null. */
static const throng_population_column *kind_column(const draft_entry *written) {
    const throng_population *given = written->table ? &written->table->given : NULL;
    for (size_t i = 0; given && i < given->column_count; i++)
        if (is_word(text_trim(text_of(given->columns[i].name)), "kind"))
            return &given->columns[i];
    return NULL;
}

/* With no labels, a column may have any kind's number. */
static size_t count_named_kinds(const assembly *assembly, const throng_population_column *column) {
    return !column                   ? 0
           : column->label_count > 0 ? column->label_count
                                     : assembly->builder->kinds.count;
}

/* An agent that a row asks for comes even if an edit has left it no goal to draw. It then idles. */
static throng_status add_undrawn_recipe(const assembly *assembly, const draft_entry *written,
                                        const draft_kind *kind, recipe blank) {
    entry *entry = &assembly->scenario->entries[blank.entry];
    FOR_ARRAY(known, entry->recipes, entry->all_recipe_count)
        if (kind && known->kind == (uint32_t)(kind - assembly->builder->kinds.items))
            return THRONG_OK;
    if (entry->all_recipe_count == UINT16_MAX)
        return REFUSE_AT(assembly->error, name_of(assembly, written->own)->location,
                         "an entry may have at most %d kinds", UINT16_MAX);
    TRY(compile_recipe(assembly, written, kind, &blank));
    blank.goal_count = MAX(blank.goal_count, 1);
    entry->recipes[entry->all_recipe_count++] = blank;
    return THRONG_OK;
}

/* A label that names no kind is refused later, with its row. */
static throng_status add_undrawn_recipes(const assembly *assembly, const draft_entry *written,
                                         recipe blank) {
    entry *entry = &assembly->scenario->entries[blank.entry];
    const draft_kind *kind;
    entry->all_recipe_count = entry->recipe_count;
    if (entry->recipe_count == 0)
        TRY(add_undrawn_recipe(assembly, written, NULL, blank));
    for (size_t i = 0; entry->recipe_count < written->kinds.count && i < written->kinds.count;
         i++) {
        TRY(find_kind(assembly, written, i, &kind));
        TRY(add_undrawn_recipe(assembly, written, kind, blank));
    }
    const throng_population_column *column = kind_column(written);
    for (uint32_t i = 0; i < count_named_kinds(assembly, column); i++) {
        uint32_t number = i;
        if (column->label_count == 0 || throng_find(assembly->scenario, THRONG_AGENT_KIND,
                                                    column->labels[i], &number, NULL) == THRONG_OK)
            TRY(add_undrawn_recipe(assembly, written, &assembly->builder->kinds.items[number],
                                   blank));
    }
    return THRONG_OK;
}

static throng_status compile_kinds(const assembly *assembly, const draft_entry *written,
                                   uint32_t index) {
    entry *entry = &assembly->scenario->entries[index];
    size_t kind_count = MAX(written->def.kind_count, 1), party_room = 0;
    const draft_kind *kind;
    for (size_t i = 0; i < kind_count; i++) {
        TRY(find_kind(assembly, written, i, &kind));
        party_room += MAX(group_traits(written, kind)->group_weights.count, 1);
    }
    size_t recipe_room =
        kind_count + count_named_kinds(assembly, kind_column(written)) + assembly->scenario->edited;
    entry->recipes = ARENA_NEW(&assembly->domain->arena, recipe, recipe_room);
    entry->parties = ARENA_NEW(&assembly->domain->arena, party_odds, party_room);
    TRY_MEMORY(assembly->error, entry->recipes && entry->parties);

    uint32_t delay;
    TRY(assemble_delay(assembly, written->def.delay, &delay));
    for (size_t i = 0; i < kind_count; i++) {
        recipe *recipe = &entry->recipes[entry->recipe_count];
        double share = written->def.kind_count ? written->kinds.items[i].number : 1;
        *recipe = (struct recipe){.delay = delay, .entry = index};
        TRY(find_kind(assembly, written, i, &kind));
        TRY(compile_recipe(assembly, written, kind, recipe));
        if (recipe->goal_count == 0 || share == 0)
            continue;
        add_parties(entry, group_traits(written, kind), share);
        entry->recipe_count++;
    }
    double total = entry->party_count ? entry->parties[entry->party_count - 1].sum : 1;
    for (uint32_t i = 0; i < entry->party_count; i++)
        entry->parties[i].sum /= total;
    entry->mean_party = entry->has_groups ? entry->mean_party / total : 1;
    assembly->scenario->venue.has_groups |= entry->has_groups;
    return add_undrawn_recipes(assembly, written, (recipe){.delay = delay, .entry = index});
}

static throng_status compile_schedules(const assembly *assembly, const draft_entry *written,
                                       entry *entry) {
    const throng_entry_def *def = &written->def;
    double tick_seconds = assembly->scenario->tick_seconds;
    dated *rates = NEW_LIST(&assembly->domain->arena, &entry->rates, def->rate_count + 1);
    dated *timetable = NEW_LIST(&assembly->domain->arena, &entry->timetable, def->timetable_count);
    TRY_MEMORY(assembly->error, rates && timetable);
    for (size_t i = 0; i <= def->rate_count; i++) {
        throng_timed from = i == 0 ? (throng_timed){0, def->rate} : def->rates[i - 1];
        if (from.value * tick_seconds > MOST_ARRIVALS_A_TICK)
            return REFUSE_AT(assembly->error, written->rate_location,
                             "at most %d agents may arrive in a tick", MOST_ARRIVALS_A_TICK);
        rates[i] =
            (dated){tick_at(from.at, tick_seconds), from.value * tick_seconds / entry->mean_party};
    }
    for (size_t i = 0; i < def->timetable_count; i++)
        timetable[i] =
            (dated){tick_at(def->timetable[i].at, tick_seconds), def->timetable[i].value};
    return THRONG_OK;
}

static throng_status compile_entry(const assembly *assembly, uint32_t index) {
    const draft_entry *written = &assembly->builder->entries.items[index];
    entry *entry = &assembly->scenario->entries[index];
    double square_metres;
    *entry = (struct entry){.agents = written->def.agents,
                            .starts_closed = written->def.closed,
                            .salt = text_hash(name_of(assembly, written->own)->name)};
    entry->table = written->table ? population_table_hold(written->table) : NULL;
    TRY(assemble_name(assembly, &assembly->scenario->entry_names, name_of(assembly, written->own),
                      "entries"));
    TRY(assemble_shape(assembly, written->def.shape, &entry->shape, &entry->centre,
                       &square_metres));
    TRY(compile_kinds(assembly, written, index));
    return compile_schedules(assembly, written, entry);
}

throng_status compile_entries(const assembly *assembly) {
    throng_scenario *scenario = assembly->scenario;
    const throng_builder *builder = assembly->builder;
    FOR_EACH(kind, builder->kinds)
        TRY(assemble_name(assembly, &scenario->kind_names, name_of(assembly, kind->own), "kinds"));
    scenario->entry_count = (uint32_t)builder->entries.count;
    scenario->entries = ARENA_NEW(&scenario->domain.arena, entry, scenario->entry_count);
    TRY_MEMORY(assembly->error, scenario->entries);
    uint64_t agents = 0;
    for (uint32_t index = 0; index < scenario->entry_count; index++) {
        TRY(compile_entry(assembly, index));
        if ((agents += scenario->entries[index].agents) > THRONG_MAX_AGENTS)
            return REFUSE_AT(assembly->error,
                             name_of(assembly, builder->entries.items[index].own)->location,
                             "a world may have at most %d agents", THRONG_MAX_AGENTS);
    }
    return THRONG_OK;
}
