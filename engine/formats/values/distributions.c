/* Values that each agent draws, such as "2..6 min" or "lognormal 1.3, 0.2". */
#include "formats/text/quantity.h"
#include "formats/text/ranges.h"
#include "formats/values/times.h"

typedef VECTOR(text) text_list;

/* A family of distributions, and how it is written. */
typedef struct family {
    const char *name;
    throng_distribution distribution;
    size_t least, most; /* How many arguments it takes. */
    const char *usage;
} family;

static const family named_families[] = {
    {"host", THRONG_HOST, 0, 0, "'host' alone"},
    {"exponential", THRONG_EXPONENTIAL, 1, 1, "'exponential 4', with its mean"},
    {"normal", THRONG_NORMAL, 2, 2, "'normal 4, 1.5', with its mean and deviation"},
    {"lognormal", THRONG_LOGNORMAL, 2, 2, "'lognormal 4, 1.5', with its mean and deviation"},
    {"triangular", THRONG_TRIANGULAR, 3, 3, "'triangular 2, 3, 8': least, likeliest and most"},
    {"empirical", THRONG_EMPIRICAL, 1, THRONG_MAX_TAGS, "'empirical 3, 3, 4.5, 9'"},
};
static const family fixed = {NULL, THRONG_FIXED, 1, 1,
                             "'1.5', '1..2' or 'lognormal 1.5, 0.2'; there are also 'exponential', "
                             "'normal', 'triangular' and 'empirical'"};
static const family uniform = {NULL, THRONG_UNIFORM, 2, 2, "'1..2'"};

/* Leaves the arguments in `rest`, whose start is null if there are none. */
static const family *take_family(text *rest) {
    text arguments = *rest, name = text_split(&arguments, ' ');
    for (size_t i = 0; i < LENGTH(named_families); i++) {
        if (is_word(name, named_families[i].name)) {
            *rest = arguments;
            return &named_families[i];
        }
    }
    return has_dots(*rest) ? &uniform : &fixed;
}

bool starts_with_distribution(const char *written) {
    text rest = text_of(written);
    return take_family(&rest) != &fixed;
}

static bool split_arguments(reader *r, const family *kind, text rest, text_list *pieces) {
    text ends[2];
    if (kind == &uniform)
        return !split_at_dots(rest, &ends[0], &ends[1]) || READER_APPEND(r, pieces, ends, 2);
    while (rest.start)
        if (!READER_PUSH(r, pieces, text_split(&rest, ',')))
            return false;
    return true;
}

/* In "2,5, 3,5" the commas with no space after them are decimal ones. */
static bool mixes_commas(const text *pieces, size_t count) {
    size_t tight = 0;
    for (size_t i = 1; i < count; i++)
        tight += pieces[i].length > 0 && is_digit(pieces[i].start[0]);
    return tight > 0 && tight < count - 1;
}

/* The last argument's unit goes for those that have none, as in "2..6 min". */
static bool parse_arguments(const text *pieces, size_t count, dimension most, double *values) {
    quantity last, each;
    if (count > 0 && !parse_quantity(pieces[count - 1], &last))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!parse_quantity(pieces[i], &each) || each.dimension > MIN(most, last.dimension))
            return false;
        values[i] = each.dimension == PLAIN_NUMBER ? each.value * last.unit : each.value;
    }
    return !mixes_commas(pieces, count);
}

/* "30..1 min" runs backwards only because its 30 is minutes too. */
static bool check_order(reader *r, term written, const text *pieces, size_t count,
                        const double *values) {
    for (size_t i = 0; i + 1 < count; i++) {
        double bare = 0;
        if (values[i] <= values[i + 1])
            continue;
        if (parse_number(pieces[i], &bare) && bare <= values[i + 1])
            return REJECT(
                r, written.location,
                "in '%.*s' the last unit goes for the %.*s too; give that its own, as in '%.*s s'",
                QUOTE_STRING(written.text), QUOTE(text_trim(pieces[i])),
                QUOTE(text_trim(pieces[i])));
        return REJECT(r, written.location,
                      "'%.*s' runs backwards; a duration's or a speed's numbers must be in order, "
                      "the smallest first",
                      QUOTE_STRING(written.text));
    }
    return true;
}

static bool check_arguments(reader *r, term written, const family *kind, const text_list *pieces,
                            const double *values) {
    for (size_t i = 0; i < pieces->count; i++)
        if (!check_not_clock_reading(r, written.location, pieces->items[i]))
            return false;
    bool is_ordered = kind == &uniform || kind->distribution == THRONG_TRIANGULAR;
    return !is_ordered || check_order(r, written, pieces->items, pieces->count, values);
}

static bool store(reader *r, source_location where, const double *values, size_t count,
                  throng_duration *drawn) {
    bool ok = reader_mark(r, drawn, where);
    if (drawn->distribution == THRONG_EMPIRICAL) {
        store_list(&drawn->values, values, count);
        for (size_t i = 0; ok && i < count; i++)
            ok = reader_mark(r, &values[i], where);
        return ok;
    }
    double *named[] = {&drawn->a, &drawn->b, &drawn->c};
    for (size_t i = 0; ok && i < count && i < LENGTH(named); i++) {
        *named[i] = values[i];
        ok = reader_mark(r, named[i], where);
    }
    return ok;
}

/* What is drawn, if that is a plain number. */
typedef struct measure {
    const char *noun, *unit;
} measure;

/* With no `plain` measure it is a duration, whose arguments may have units. */
static bool read_distribution(reader *r, const node *value, const measure *plain,
                              throng_duration *drawn) {
    dimension most = plain ? PLAIN_NUMBER : DURATION;
    term written;
    text_list pieces = {0};
    if (!single_term(r, value, &written))
        return false;
    text rest = text_of(written.text);
    const family *kind = take_family(&rest);
    double *values = split_arguments(r, kind, rest, &pieces)
                         ? reader_allocate(r, pieces.count, sizeof *values)
                         : NULL;
    if (!values)
        return false;
    drawn->distribution = kind->distribution;
    if (pieces.count >= kind->least && pieces.count <= kind->most &&
        parse_arguments(pieces.items, pieces.count, most, values))
        return check_arguments(r, written, kind, &pieces, values) &&
               store(r, written.location, values, pieces.count, drawn);
    const char *last = strstr(written.text, "..");
    if (most == DURATION && last && parse_number(text_of(last + 2), &(double){0}) &&
        strpbrk(written.text, "smh"))
        return REJECT(r, written.location,
                      "'%.*s' is not a duration; give its last number a unit too",
                      QUOTE_STRING(written.text));
    if (!plain)
        return refuse_duration(r, written, kind->usage);
    return REJECT(r, written.location, "'%.*s' is not a %s; write %s with no unit, as in %s",
                  QUOTE_STRING(written.text), plain->noun, plain->unit, kind->usage);
}

bool read_duration(reader *r, const node *value, void *target) {
    return read_distribution(r, value, NULL, target);
}

static bool read_positive(reader *r, const node *value, measure plain, throng_duration *drawn) {
    return read_distribution(r, value, &plain, drawn) &&
           (drawn->distribution != THRONG_FIXED || drawn->a != 0 ||
            REJECT(r, value->location, "a %s must be above 0", plain.noun));
}

bool read_speed(reader *r, const node *value, void *target) {
    return read_positive(r, value, (measure){"speed", "metres a second"}, target);
}

bool read_radii(reader *r, const node *value, void *target) {
    return read_positive(r, value, (measure){"radius", "metres"}, target);
}
