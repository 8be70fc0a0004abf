#include "network.h"

static size_t *slot_of(const network *self, point p) {
    uint64_t hash = hash_number(hash_number(0, (uint64_t)llround(p.x * GRID_STEPS)),
                                (uint64_t)llround(p.y * GRID_STEPS));
    for (;; hash++) {
        size_t *slot = &self->slots[hash & self->mask];
        if (*slot == 0 || distance(place_of(self, *slot - 1), p) < GRID / 2)
            return slot;
    }
}

static size_t add_node(network *self, point p) {
    size_t *slot = slot_of(self, p);
    if (*slot == 0) {
        PUSH(&self->nodes, (node){.at = p});
        *slot = self->nodes.count;
    }
    return *slot - 1;
}

static void link_edges(network *self) {
    FOR_EACH(each, &self->edges) {
        self->nodes.items[each->from].degree++;
        self->nodes.items[each->to].degree++;
    }
    size_t total = 0;
    FOR_EACH(each, &self->nodes) {
        each->first_link = total;
        total += each->degree;
    }
    self->links = new_array(total, sizeof *self->links);
    for (size_t i = 0; i < self->edges.count; i++) {
        node *from = &self->nodes.items[self->edges.items[i].from];
        node *to = &self->nodes.items[self->edges.items[i].to];
        self->links[from->first_link + from->link_count++] = i;
        self->links[to->first_link + to->link_count++] = i;
    }
}

/* GEOS keeps the points in a tree that it never balances, so lines in rows must be shuffled. */
shape split_lines(const shape_list *lines) {
    shape_list shuffled = {0};
    for (size_t i = 0; i < lines->count; i++) {
        size_t place = hash_number(0, i) % (i + 1);
        PUSH(&shuffled, place < i ? shuffled.items[place] : lines->items[i]);
        shuffled.items[place] = lines->items[i];
    }
    shape split = kept(GEOSUnaryUnionPrec(collection_of(&shuffled), GRID));
    free(shuffled.items);
    return split;
}

network network_of(const shape_list *lines) {
    size_t mark = mark_shapes();
    shape split = split_lines(lines);
    network self = {.mask = 1};
    for (size_t points = (size_t)GEOSGetNumCoordinates(split); self.mask < 2 * points;)
        self.mask = 2 * self.mask + 1;
    self.slots = new_array(self.mask + 1, sizeof *self.slots);
    shape_list parts = {0};
    point_list points = {0};
    add_parts(&parts, split, 1);
    FOR_EACH(part, &parts) {
        read_points(&points, *part);
        size_t last = NO_INDEX;
        FOR_EACH(p, &points) {
            size_t next = add_node(&self, *p);
            if (last != NO_INDEX && last != next)
                PUSH(&self.edges, (edge){.from = last, .to = next});
            last = next;
        }
    }
    link_edges(&self);
    free(parts.items), free(points.items);
    release_shapes(mark);
    return self;
}

void free_network(network *self) {
    free(self->nodes.items), free(self->edges.items), free(self->links), free(self->slots);
    free_box_index(&self->index);
}

size_t edge_between(const network *self, point a, point b) {
    size_t from = *slot_of(self, a) - 1, to = *slot_of(self, b) - 1;
    if (from == NO_INDEX || to == NO_INDEX)
        return NO_INDEX;
    if (self->nodes.items[from].link_count > self->nodes.items[to].link_count)
        return edge_between(self, b, a);
    const node *start = &self->nodes.items[from];
    for (size_t i = 0; i < start->link_count; i++)
        if (other_end(self, self->links[start->first_link + i], from) == to)
            return self->links[start->first_link + i];
    return NO_INDEX;
}

size_t next_edge(const network *self, size_t at, size_t except) {
    const node *start = &self->nodes.items[at];
    for (size_t i = 0; i < start->link_count; i++) {
        size_t index = self->links[start->first_link + i];
        if (index != except && !self->edges.items[index].is_removed)
            return index;
    }
    return NO_INDEX;
}

const index_list *edges_near(network *self, box bounds) {
    for (size_t i = 0, count = self->index.tree ? 0 : self->edges.count; i < count; i++) {
        const edge *each = &self->edges.items[i];
        add_box(&self->index, box_around(place_of(self, each->from), place_of(self, each->to), 0),
                i);
    }
    return find_boxes(&self->index, bounds);
}

bool passes_through(network *self, point p) {
    const index_list *near = edges_near(self, box_around(p, p, 2 * GRID));
    FOR_EACH(i, near) {
        const edge *each = &self->edges.items[*i];
        point nearest = nearest_on_segment(p, place_of(self, each->from), place_of(self, each->to));
        if (!each->is_removed && distance(p, nearest) < 2 * GRID)
            return true;
    }
    return false;
}

void remove_edge(network *self, size_t index) {
    edge *removed = &self->edges.items[index];
    removed->is_removed = true;
    self->nodes.items[removed->from].degree--;
    self->nodes.items[removed->to].degree--;
}

size_t follow_line(const network *self, size_t end, double most, double *length) {
    size_t at = end, by = NO_INDEX;
    *length = 0;
    do {
        by = next_edge(self, at, by);
        size_t next = other_end(self, by, at);
        *length += distance(place_of(self, at), place_of(self, next));
        at = next;
    } while (self->nodes.items[at].degree == 2 && *length <= most);
    return at;
}

/* Stubs are all found before any is removed, as two of them may share a junction. */
void remove_stubs(network *self, double length) {
    index_list stubs = {0};
    for (size_t end = 0; end < self->nodes.count; end++) {
        double found = INFINITY;
        size_t last =
            self->nodes.items[end].degree == 1 ? follow_line(self, end, length, &found) : end;
        for (size_t at = end, by = NO_INDEX; found <= length && at != last;) {
            by = next_edge(self, at, by);
            PUSH(&stubs, by);
            at = other_end(self, by, at);
        }
    }
    FOR_EACH(index, &stubs)
        if (!self->edges.items[*index].is_removed)
            remove_edge(self, *index);
    free(stubs.items);
}

void add_lines(shape_list *lines, const network *self, const bool *wanted) {
    bool *is_left = new_array(self->edges.count, sizeof *is_left);
    for (size_t i = 0; i < self->edges.count; i++)
        is_left[i] = !self->edges.items[i].is_removed && (!wanted || wanted[i]);
    point_list points = {0};
    for (size_t i = 0; i < self->edges.count; i++) {
        size_t at = self->edges.items[i].from;
        points.count = 0;
        PUSH(&points, place_of(self, at));
        for (size_t by = i; by != NO_INDEX && is_left[by];) {
            is_left[by] = false;
            at = other_end(self, by, at);
            PUSH(&points, place_of(self, at));
            by = self->nodes.items[at].degree == 2 ? next_edge(self, at, by) : NO_INDEX;
        }
        if (points.count > 1)
            PUSH(lines, line_shape(points.items, points.count));
    }
    free(is_left), free(points.items);
}
