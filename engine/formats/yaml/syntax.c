/* Puts libyaml's complaints in terms of what to change. */
#include "formats/yaml/source.h"

typedef struct known_mistake {
    const char *problem; /* Part of libyaml's message. */
    const char *fix;
    bool blames_start; /* The mistake is where the construct began, not where libyaml gave up. */
} known_mistake;

static const known_mistake known_mistakes[] = {
    {"tab character", "indent with spaces", false},
    {"cannot start any token", "quote text that starts with @, % or `", false},
    {"mapping values", "line this key up with its neighbours, or quote text that holds ': '",
     false},
    {"sequence entries", "start a list on a new line; for 'not', write -Name with no space", false},
    {"expected ':'", "write 'key: value', with a space after the colon", true},
    {"end of stream", "close this quote", true},
    {"document indicator", "close this quote", true},
    {"',' or ']'", "close this list with ], and put commas between its items", true},
    {"',' or '}'", "close these braces with }, and put commas between their keys", true},
    {"expected key", "check the indentation, and put any quotes around the whole value", false},
    {"alphabetic or numeric", "quote text that starts with & or *", true},
    {"Unicode character escape", "this is half of a pair of escapes; write the character itself",
     false},
    {"escape character", "between double quotes write a backslash twice, or use single quotes",
     false},
    {"", "check the indentation and punctuation here", false},
};

bool refuse_no_break_space(reader *r, source_location where) {
    return REJECT(r, where, "there is a no-break space here; retype it as a plain one");
}

bool refuse_type_tag(reader *r, source_location where) {
    return REJECT(r, where, "YAML takes '!' for a type and drops it; for 'not', write -Name");
}

/* libyaml decodes ahead of its scanner, so it knows only the offset of a bad character. */
static bool refuse_character(reader *r, const yaml_parser_t *parser, const source *file) {
    source_location where = source_end(file);
    for (source_cursor cursor = {file->text, {1, 1}}; *cursor.at; cursor_step(&cursor)) {
        if (*cursor.at == parser->problem_value && strstr(parser->problem, "control")) {
            where = cursor.location;
            break;
        }
    }
    return REJECT(r, where, "%s; save the file as plain UTF-8 text", parser->problem);
}

/* Some causes are hard to see, and libyaml may fail on them only on the next line. */
static bool check_stray_characters(reader *r, const source *file, source_location failed_at) {
    for (source_cursor cursor = {file->text, {1, 1}};
         *cursor.at && cursor.location.line <= failed_at.line; cursor_step(&cursor)) {
        source_location where = cursor.location;
        bool is_blamed = where.line == failed_at.line && where.column == failed_at.column;
        if (where.line + 1 >= failed_at.line && starts_with(cursor.at, NO_BREAK_SPACE))
            return refuse_no_break_space(r, where);
        if (is_blamed && starts_with(cursor.at, "\t"))
            return REJECT(r, where, "YAML allows no tab here; indent with spaces");
        if (is_blamed && starts_with(cursor.at, "```"))
            return REJECT(r, where, "this line is a Markdown fence, not YAML; remove it");
    }
    return true;
}

/* Some editors allow comments that start with a slash in JSON. */
static bool check_slashes(reader *r, const source *file, source_location failed_at) {
    for (source_cursor cursor = {file->text, {1, 1}};
         *cursor.at && cursor.location.line <= failed_at.line; cursor_step(&cursor))
        if ((cursor.at == file->text ||
             (cursor.location.line + 1 >= failed_at.line && is_blank(cursor.at[-1]))) &&
            (starts_with(cursor.at, "//") || starts_with(cursor.at, "/*")))
            return REJECT(r, cursor.location, "a comment starts with '#', in JSON as in YAML");
    return true;
}

bool refuse_syntax(reader *r, const yaml_parser_t *parser, const source *file) {
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return reader_out_of_memory(r);
    if (parser->error == YAML_READER_ERROR)
        return refuse_character(r, parser, file);
    if (strstr(parser->problem, "tag handle") ||
        (parser->context && strstr(parser->context, " tag")))
        return refuse_type_tag(r, location_of(parser->context_mark));
    const known_mistake *known = known_mistakes;
    while (!strstr(parser->problem, known->problem))
        known++;
    yaml_mark_t mark = known->blames_start ? parser->context_mark : parser->problem_mark;
    return check_stray_characters(r, file, location_of(mark)) &&
           check_slashes(r, file, location_of(parser->problem_mark)) &&
           REJECT(r, location_of(mark), "this is not valid YAML (%s); %s", parser->problem,
                  known->fix);
}
