/* GeNIe's XDSL: one element for each node, after those of its parents. */
#include "formats/diagrams/xml.h"
#include "formats/text/unicode.h"

static parsed_node *read_head(parsed_diagram *d, const element *written, throng_node_kind kind) {
    parsed_node *node = add_diagram_node(d, kind, text_of(written->id), written->location);
    if (!node)
        return NULL;
    FOR_CHILDREN(state, written, "state")
        if (!append_name(d, &node->states, text_of(state->id)))
            return NULL;
    text word;
    source_location where;
    for (source_cursor words = xml_words(xml_child(written, "parents"));
         xml_next_word(&words, &word, &where);)
        if (!append_name(d, &node->parents, word))
            return NULL;
    return node;
}

static bool read_tabled(parsed_diagram *d, const element *written, throng_node_kind kind,
                        const char *table) {
    parsed_node *node = read_head(d, written, kind);
    return node && xml_numbers(d, xml_child(written, table), &node->table);
}

static bool add_certain_row(parsed_diagram *d, parsed_node *node, text result,
                            source_location where) {
    const char **states = node->states.items;
    if (!compose(d->r, where, &result))
        return false;
    bool found = false;
    for (size_t i = 0; i < node->states.count; i++) {
        bool matches = strlen(states[i]) == result.length &&
                       memcmp(states[i], result.start, result.length) == 0;
        found |= matches;
        if (!reader_spend_value(d->r, where) || !READER_PUSH(d->r, &node->table, matches))
            return false;
    }
    return found || REJECT(d->r, where, "'%s' has no state '%.*s'", node->name, QUOTE(result));
}

static bool read_deterministic(parsed_diagram *d, const element *written) {
    parsed_node *node = read_head(d, written, THRONG_CHANCE_NODE);
    text word;
    source_location where;
    for (source_cursor words = xml_words(xml_child(written, "resultingstates"));
         node && xml_next_word(&words, &word, &where);)
        if (!add_certain_row(d, node, word, where))
            return false;
    return node != NULL;
}

/* A weighted sum is kept as a utility whose "table" is its weights, until fold_sums. */
static bool read_sum(parsed_diagram *d, const element *written, bool *is_sum) {
    parsed_node *node = read_head(d, written, THRONG_UTILITY_NODE);
    if (!node || !xml_numbers(d, xml_child(written, "weights"), &node->table))
        return false;
    is_sum[d->nodes.count - 1] = true;
    return node->table.count == node->parents.count ||
           REJECT(d->r, written->location,
                  "'%s' needs one weight for each parent; expressions are not supported",
                  node->name);
}

static bool read_node(parsed_diagram *d, const element *written, bool *is_sum) {
    if (same_word(written->name, "cpt"))
        return read_tabled(d, written, THRONG_CHANCE_NODE, "probabilities");
    if (same_word(written->name, "utility"))
        return read_tabled(d, written, THRONG_UTILITY_NODE, "utilities");
    if (same_word(written->name, "decision"))
        return read_head(d, written, THRONG_DECISION_NODE) != NULL;
    if (same_word(written->name, "deterministic"))
        return read_deterministic(d, written);
    if (same_word(written->name, "mau"))
        return read_sum(d, written, is_sum);
    return REJECT(d->r, written->location,
                  "<%.*s> nodes are not supported; change its type in GeNIe to Chance - General",
                  QUOTE_STRING(written->name));
}

typedef struct share {
    double weight;
    bool is_summed;
} share;

static bool distribute_weight(parsed_diagram *d, size_t sum, double weight, share *shares) {
    const parsed_node *node = d->nodes.items[sum];
    const char **parents = node->parents.items;
    for (size_t i = 0; i < node->parents.count; i++) {
        size_t term = 0;
        while (term < sum && strcmp(d->nodes.items[term]->name, parents[i]) != 0)
            term++;
        if (term == sum || d->nodes.items[term]->kind != THRONG_UTILITY_NODE)
            return REJECT(d->r, node->location, "'%s' sums '%.*s', which is not an earlier utility",
                          node->name, QUOTE_STRING(parents[i]));
        shares[term].weight += weight * node->table.items[i];
        shares[term].is_summed = true;
    }
    return true;
}

/* Utilities add, so each is scaled by its weight in the sums above it, and the sums go. */
static bool fold_sums(parsed_diagram *d, const bool *is_sum) {
    share *shares = reader_allocate(d->r, d->nodes.count, sizeof *shares);
    if (!shares)
        return false;
    for (size_t i = d->nodes.count; i-- > 0;)
        if (is_sum[i] &&
            !distribute_weight(d, i, shares[i].is_summed ? shares[i].weight : 1, shares))
            return false;
    size_t kept = 0;
    for (size_t i = 0; i < d->nodes.count; i++) {
        double *table = d->nodes.items[i]->table.items;
        for (size_t cell = 0; shares[i].is_summed && cell < d->nodes.items[i]->table.count; cell++)
            table[cell] *= shares[i].weight;
        if (!is_sum[i])
            d->nodes.items[kept++] = d->nodes.items[i];
    }
    d->nodes.count = kept;
    return true;
}

bool read_genie(parsed_diagram *d, const element *root) {
    const element *nodes = xml_child(root, "nodes"), *dynamic = xml_child(root, "dynamic");
    if (!nodes)
        return REJECT(d->r, root->location, "<smile> has no <nodes>");
    if (dynamic)
        return REJECT(d->r, dynamic->location,
                      "dynamic networks are not supported; unroll it first");
    bool is_sum[THRONG_MAX_NODES] = {false};
    for (const element *written = nodes->first_child; written; written = written->next)
        if (!read_node(d, written, is_sum))
            return false;
    return fold_sums(d, is_sum);
}
