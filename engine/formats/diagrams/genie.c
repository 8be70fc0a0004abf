/* GeNIe's XDSL: one element for each node, after those of its parents. */
#include "formats/diagrams/xml.h"
#include "formats/unicode.h"

static const element *part(const element *node, const char *name) {
    return xml_find(node->first_child, name);
}

static sketched_node *read_head(sketch *s, const element *written, throng_node_kind kind) {
    sketched_node *node = sketch_add(s, kind, text_of(written->id), written->location);
    if (!node)
        return NULL;
    FOR_CHILDREN(state, written, "state")
        if (!sketch_add_name(s, &node->states, text_of(state->id)))
            return NULL;
    text word;
    source_location where;
    for (source_cursor words = xml_words(part(written, "parents"));
         xml_next_word(&words, &word, &where);)
        if (!sketch_add_name(s, &node->parents, word))
            return NULL;
    return node;
}

static bool read_tabled(sketch *s, const element *written, throng_node_kind kind,
                        const char *table) {
    sketched_node *node = read_head(s, written, kind);
    return node && xml_numbers(s, part(written, table), &node->table);
}

static bool add_certain_row(sketch *s, sketched_node *node, text result, source_location where) {
    const char **states = node->states.items;
    if (!compose(s->r, where, &result))
        return false;
    bool found = false;
    for (size_t i = 0; i < node->states.count; i++) {
        bool matches = strlen(states[i]) == result.length &&
                       memcmp(states[i], result.start, result.length) == 0;
        double probability = matches;
        found |= matches;
        if (!reader_spend_value(s->r, where) ||
            !pile_add(s->r, &node->table, &probability, 1, sizeof probability))
            return false;
    }
    return found || REJECT(s->r, where, "'%s' has no state '%.*s'", node->name, QUOTE(result));
}

static bool read_deterministic(sketch *s, const element *written) {
    sketched_node *node = read_head(s, written, THRONG_CHANCE_NODE);
    text word;
    source_location where;
    for (source_cursor words = xml_words(part(written, "resultingstates"));
         node && xml_next_word(&words, &word, &where);)
        if (!add_certain_row(s, node, word, where))
            return false;
    return node != NULL;
}

/* A weighted sum is kept as a utility whose "table" is its weights, until fold_sums. */
static bool read_sum(sketch *s, const element *written, bool *is_sum) {
    sketched_node *node = read_head(s, written, THRONG_UTILITY_NODE);
    if (!node || !xml_numbers(s, part(written, "weights"), &node->table))
        return false;
    is_sum[s->count - 1] = true;
    return node->table.count == node->parents.count ||
           REJECT(s->r, written->location,
                  "'%s' needs one weight for each parent; expressions are not supported",
                  node->name);
}

static bool read_node(sketch *s, const element *written, bool *is_sum) {
    if (same_word(written->name, "cpt"))
        return read_tabled(s, written, THRONG_CHANCE_NODE, "probabilities");
    if (same_word(written->name, "utility"))
        return read_tabled(s, written, THRONG_UTILITY_NODE, "utilities");
    if (same_word(written->name, "decision"))
        return read_head(s, written, THRONG_DECISION_NODE) != NULL;
    if (same_word(written->name, "deterministic"))
        return read_deterministic(s, written);
    if (same_word(written->name, "mau"))
        return read_sum(s, written, is_sum);
    return REJECT(s->r, written->location,
                  "<%.*s> nodes are not supported; change its type in GeNIe to Chance - General",
                  QUOTE_STRING(written->name));
}

typedef struct share {
    double weight;
    bool is_summed;
} share;

static bool share_out(sketch *s, size_t sum, double weight, share *shares) {
    const sketched_node *node = s->nodes[sum];
    const char **parents = node->parents.items;
    for (size_t i = 0; i < node->parents.count; i++) {
        size_t term = 0;
        while (term < sum && strcmp(s->nodes[term]->name, parents[i]) != 0)
            term++;
        if (term == sum || s->nodes[term]->kind != THRONG_UTILITY_NODE)
            return REJECT(s->r, node->location, "'%s' sums '%.*s', which is not an earlier utility",
                          node->name, QUOTE_STRING(parents[i]));
        shares[term].weight += weight * ((const double *)node->table.items)[i];
        shares[term].is_summed = true;
    }
    return true;
}

/* Utilities add, so each is scaled by its weight in the sums above it, and the sums go. */
static bool fold_sums(sketch *s, const bool *is_sum) {
    share *shares = reader_allocate(s->r, s->count, sizeof *shares);
    if (!shares)
        return false;
    for (size_t i = s->count; i-- > 0;)
        if (is_sum[i] && !share_out(s, i, shares[i].is_summed ? shares[i].weight : 1, shares))
            return false;
    size_t kept = 0;
    for (size_t i = 0; i < s->count; i++) {
        double *table = s->nodes[i]->table.items;
        for (size_t cell = 0; shares[i].is_summed && cell < s->nodes[i]->table.count; cell++)
            table[cell] *= shares[i].weight;
        if (!is_sum[i])
            s->nodes[kept++] = s->nodes[i];
    }
    s->count = kept;
    return true;
}

bool read_genie(sketch *s, const element *root) {
    const element *nodes = part(root, "nodes"), *dynamic = part(root, "dynamic");
    if (!nodes)
        return REJECT(s->r, root->location, "<smile> has no <nodes>");
    if (dynamic)
        return REJECT(s->r, dynamic->location,
                      "dynamic networks are not supported; unroll it first");
    bool is_sum[THRONG_MAX_NODES] = {false};
    for (const element *written = nodes->first_child; written; written = written->next)
        if (!read_node(s, written, is_sum))
            return false;
    return fold_sums(s, is_sum);
}
