/* Named values, which are the outermost variables, and which the host may set. */
#include "formats/scenario/sections.h"
#include "formats/text/unicode.h"

static bool split_setting(reader *r, const char *setting, text *name, text *value) {
    *value = text_of(setting);
    *name = text_trim(text_split(value, '='));
    return compose(r, (source_location){0}, name);
}

static bool check_setting(reader *r, const node *map, const char *setting) {
    text name, value;
    if (!split_setting(r, setting, &name, &value))
        return false;
    if (!value.start || text_trim(value).length == 0)
        return REJECT(r, (source_location){0}, "a parameter is set as NAME=VALUE, not as '%.*s'",
                      QUOTE_STRING(setting));
    suggestion nearest = {.wanted = name};
    for (const node *key = map ? map->first : NULL; key; key = next_key(key)) {
        if (is_word(name, string_of(key)))
            return true;
        suggestion_offer(&nearest, string_of(key));
    }
    return REJECT(r, (source_location){0}, "the scenario has no parameter '%.*s'%s", QUOTE(name),
                  suggestion_phrase(&nearest));
}

/* The last setting of a name wins. */
static bool apply_settings(reader *r, const node *key, span *value) {
    for (size_t i = 0; i < r->load->setting_count; i++) {
        text name, set;
        if (!split_setting(r, r->load->settings[i], &name, &set))
            return false;
        if (is_word(name, string_of(key)))
            value->text = text_trim(set);
    }
    return true;
}

static bool read_parameter(reader *r, const node *key, const char **value) {
    node given = *value_of(key);
    term filled;
    if (!check_variable_name(r, key->location, string_of(key)) || !check_no_hashed_name(r, &given))
        return false;
    if (!apply_settings(r, key, &given.value) || !verbatim_term(r, &given, &filled))
        return false;
    *value = filled.text;
    if (r->load->on_parameter)
        r->load->on_parameter(r->load->context, string_of(key), filled.text);
    return true;
}

/* Each parameter is in scope for those after it. */
static bool bind_parameters(reader *r, const node *map) {
    const char **names = reader_allocate(r, MAX_NAMED, sizeof *names);
    const char **values = reader_allocate(r, MAX_NAMED, sizeof *values);
    binding *bound = r->scope = reader_allocate(r, 1, sizeof *bound);
    if (!names || !values || !bound)
        return false;
    *bound =
        (binding){.variables = names, .values = values, .location = map->location, .repeats = 1};
    for (const node *key = map->first; key; key = next_key(key)) {
        if (!read_parameter(r, key, &values[bound->count]))
            return false;
        names[bound->count++] = string_of(key);
    }
    return true;
}

bool read_parameters(reader *r, const node *map) {
    if (map && !check_named_values(r, map, "parameter", "visitors: 500"))
        return false;
    for (size_t i = 0; i < r->load->setting_count; i++)
        if (!check_setting(r, map, r->load->settings[i]))
            return false;
    return !map || bind_parameters(r, map);
}
