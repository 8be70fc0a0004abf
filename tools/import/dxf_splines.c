#include "dxf_splines.h"

enum { STEPS_IN_A_SPAN = 64, FEWEST_STEPS = 4, MOST_POINTS = 4096, HIGHEST_DEGREE = 25 };

typedef LIST(double) number_list;

static number_list numbers_in(const tag_list *record, int code) {
    number_list numbers = {0};
    FOR_EACH(tag, record)
        if (tag->code == code)
            PUSH(&numbers, tag->number);
    return numbers;
}

static point_list points_in(const tag_list *record, int x_code) {
    point_list points = {0};
    FOR_EACH(tag, record) {
        if (tag->code == x_code)
            PUSH(&points, (point){tag->number, 0});
        else if (tag->code == x_code + 10 && points.count > 0)
            points.items[points.count - 1].y = tag->number;
    }
    return points;
}

/* A spline of very many spans has short ones. */
static int steps_for(size_t spans) {
    return (int)fmax(FEWEST_STEPS, fmin(STEPS_IN_A_SPAN, MOST_POINTS / (double)spans));
}

typedef struct nurbs {
    point_list controls;
    number_list knots, weights;
    size_t degree;
} nurbs;

/* De Boor's algorithm, with each point's weight as its z. */
static point point_at(const nurbs *curve, size_t span, double t) {
    point3 blend[HIGHEST_DEGREE + 1];
    size_t first = span - curve->degree;
    for (size_t i = 0; i <= curve->degree; i++) {
        double weight = first + i < curve->weights.count ? curve->weights.items[first + i] : 1;
        point control = curve->controls.items[first + i];
        blend[i] = (point3){control.x * weight, control.y * weight, weight};
    }
    for (size_t round = 1; round <= curve->degree; round++)
        for (size_t i = curve->degree; i >= round; i--) {
            double from = curve->knots.items[first + i],
                   to = curve->knots.items[span + 1 + i - round];
            double b = (t - from) / (to - from), a = 1 - b;
            blend[i] =
                (point3){a * blend[i - 1].x + b * blend[i].x, a * blend[i - 1].y + b * blend[i].y,
                         a * blend[i - 1].z + b * blend[i].z};
        }
    point3 last = blend[curve->degree];
    return (point){last.x / last.z, last.y / last.z};
}

static void trace_controlled(point_list *result, nurbs *curve) {
    size_t count = curve->controls.count;
    for (size_t i = 0, missing = curve->knots.count ? 0 : count + curve->degree + 1; i < missing;
         i++)
        PUSH(&curve->knots, fmin(fmax((double)i, (double)curve->degree), (double)count));
    if (!curve->knots.items || count <= curve->degree ||
        curve->knots.count != count + curve->degree + 1)
        return;
    int steps = steps_for(count - curve->degree);
    for (size_t span = curve->degree; span < count; span++) {
        double from = curve->knots.items[span], to = curve->knots.items[span + 1];
        for (int step = result->count > 0; to > from && step <= steps; step++)
            PUSH(result, point_at(curve, span, from + (to - from) * step / steps));
    }
}

/* The tangent that keeps the curvature unbroken at a point, given those of its neighbours. An open
 * spline is straight at its ends. */
static point smooth_tangent(const point_list *fit, bool is_closed, const point *tangents,
                            size_t i) {
    point sum = {0, 0};
    double total = 0;
    for (size_t side = 0; side < 2; side++) {
        if (!is_closed && i == (side ? fit->count - 1 : 0))
            continue;
        size_t other = (i + (side ? 1 : fit->count - 1)) % fit->count;
        double weight = 1 / distance(fit->items[i], fit->items[other]);
        sum = moved(sum, direction_to(fit->items[i], fit->items[other]), (side ? 3 : -3) * weight);
        sum = moved(sum, tangents[other], -weight);
        total += 2 * weight;
    }
    return moved((point){0, 0}, sum, 1 / total);
}

/* The tangents of the cubic spline through the points, with distance as its parameter. Each sweep
 * at least halves their error. `given` has those of the two ends, or zeros. */
static point *tangents_through(const point_list *fit, bool is_closed, const point *given) {
    point *tangents = new_array(fit->count, sizeof *tangents);
    for (int sweep = 0; sweep < 40; sweep++)
        for (size_t i = 0; i < fit->count; i++) {
            bool is_end = !is_closed && (i == 0 || i == fit->count - 1);
            tangents[i] = is_end && dot(given[i > 0], given[i > 0]) > 0
                              ? direction_to((point){0, 0}, given[i > 0])
                              : smooth_tangent(fit, is_closed, tangents, i);
        }
    return tangents;
}

static void trace_fitted(point_list *result, const tag_list *record) {
    point_list given = points_in(record, 11), fit = {0};
    FOR_EACH(p, &given)
        if (fit.count == 0 || distance(*p, fit.items[fit.count - 1]) > 0)
            PUSH(&fit, *p);
    bool is_closed = fmod(number_in(record, 70, 0), 2) == 1;
    if (is_closed && fit.count > 2 && distance(fit.items[0], fit.items[fit.count - 1]) == 0)
        fit.count--;
    point ends[] = {{number_in(record, 12, 0), number_in(record, 22, 0)},
                    {number_in(record, 13, 0), number_in(record, 23, 0)}};
    size_t spans = fit.count < 2 ? 0 : fit.count - !is_closed;
    point *tangents = spans > 0 ? tangents_through(&fit, is_closed, ends) : NULL;
    for (size_t i = 0; i < spans; i++) {
        size_t next = (i + 1) % fit.count;
        point a = fit.items[i], b = fit.items[next];
        for (int step = i > 0, steps = steps_for(spans); step <= steps; step++) {
            double t = (double)step / steps, u = 1 - t;
            point p = moved(a, minus(b, a), t * t * (3 - 2 * t));
            p = moved(p, tangents[i], distance(a, b) * t * u * u);
            PUSH(result, moved(p, tangents[next], -distance(a, b) * t * t * u));
        }
    }
    free(given.items), free(fit.items), free(tangents);
}

point_list points_of_spline(const tag_list *record) {
    point_list result = {0};
    double degree = number_in(record, 71, 3);
    nurbs curve = {points_in(record, 10), numbers_in(record, 40), numbers_in(record, 41),
                   degree >= 1 && degree <= HIGHEST_DEGREE ? (size_t)degree : 0};
    if (curve.controls.count == 0)
        trace_fitted(&result, record);
    else if (curve.degree > 0)
        trace_controlled(&result, &curve);
    free(curve.controls.items), free(curve.knots.items), free(curve.weights.items);
    return result;
}
