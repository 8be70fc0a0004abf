#include "support/belongings.h"

#include "throng/formats.h"

#include <stdlib.h>

uint32_t number_of(const scene *s, throng_kind kind, const char *name) {
    return index_of(throng_world_scenario(s->stage.world), kind, name);
}

const char *area_held(const scene *s, char letter, const char *target) {
    uint8_t kind;
    uint64_t id;
    assert_ok(throng_get_targets(s->stage.world, agent_called(s, letter), 1,
                                 number_of(s, THRONG_TARGET, target), &kind, &id, NULL));
    assert_int_equal(fact_of(s, letter, target), kind != THRONG_NO_TARGET);
    return kind == THRONG_AREA_TARGET
               ? throng_name(throng_world_scenario(s->stage.world), THRONG_AREA, (uint32_t)id)
               : "";
}

throng_status aim(scene *s, char letter, const char *target, throng_target_kind kind, uint64_t id) {
    return throng_set_targets(s->stage.world, agent_called(s, letter), 1,
                              number_of(s, THRONG_TARGET, target), kind, &id, NULL, NULL);
}

void aim_at_area(scene *s, char letter, const char *target, const char *area) {
    assert_ok(aim(s, letter, target, THRONG_AREA_TARGET, number_of(s, THRONG_AREA, area)));
}

static uint64_t read_amount(const scene *s, const char *area, const char *good,
                            __typeof__(throng_get_stock) *call) {
    uint32_t id = number_of(s, THRONG_AREA, area);
    uint64_t amount;
    assert_ok(call(s->stage.world, &id, 1, number_of(s, THRONG_GOOD, good), &amount, NULL));
    return amount;
}

uint64_t stock_of(const scene *s, const char *area, const char *good) {
    return read_amount(s, area, good, throng_get_stock);
}

uint64_t reserved_at(const scene *s, const char *area, const char *good) {
    return read_amount(s, area, good, throng_get_reserved);
}

throng_status report(scene *s, char letter, report_call *call) {
    uint32_t serial = info_of(&s->stage, *agent_called(s, letter)).serial;
    return call(s->stage.world, agent_called(s, letter), &serial, 1, NULL, NULL);
}

void save_and_load(scene *s) {
    size_t size;
    assert_ok(throng_save(s->stage.world, NULL, 0, &size, NULL));
    void *snapshot = malloc(size);
    assert_ok(throng_save(s->stage.world, snapshot, size, &size, NULL));
    throng_world_destroy(s->stage.world);
    assert_ok(throng_restore(s->builder, &s->def, snapshot, size, &s->stage.world, NULL));
    s->stage.scenario = throng_world_scenario(s->stage.world);
    free(snapshot);
}

text refusal_of(const char *yaml) {
    text whole = text_format("throng: 1\n%s", yaml);
    throng_load_def def = throng_default_load();
    def.text = whole.chars;
    def.text_bytes = strlen(whole.chars);
    throng_scenario *scenario = NULL;
    throng_error error = {0};
    throng_builder *builder = NULL;
    throng_status status = throng_read(&def, &builder, &error);
    if (status == THRONG_OK)
        status = throng_compile(builder, &scenario, &error);
    throng_builder_destroy(builder);
    throng_scenario_release(scenario);
    return text_format("%s", status == THRONG_OK ? "" : error.message);
}
