#include "formats/items.h"
#include "formats/sections.h"
#include "formats/values.h"

static const field effect_fields[] = {
    {"when", read_tags, offsetof(throng_effect_def, when), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"gives", read_tags, offsetof(throng_effect_def, gives), FIELD_REQUIRED},
    {NULL, NULL, 0, 0},
};

bool read_effects(reader *r, const node *value, void *target) {
    static const form effect_form = {"an effect", effect_fields};
    throng_action_def *def = target;
    if (value->kind == NODE_TEXT)
        return REJECT(r, value->location,
                      "'effects' lists conditional effects, each with 'when' and 'gives'; what an "
                      "action always does goes under 'gives'");
    def->effects = read_items(r, value, &effect_form, sizeof *def->effects, &def->effect_count);
    return def->effects != NULL;
}
