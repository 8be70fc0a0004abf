#include "fires.h"

static bool is_within(const throng_hazard *fire, double x, double y, double distance) {
    double east = fire->x - x, north = fire->y - y, reach = distance + fire->reach;
    return east * east + north * north <= reach * reach;
}

static void start_fire(blaze *blaze, const settings *settings, double x, double y) {
    float intensity = (float)settings->first_intensity;
    bool is_in_town = x >= 0 && x <= settings->town_size && y >= 0 && y <= settings->town_size;
    if (is_in_town && (double)blaze->count + 1 <= settings->most_fires)
        blaze->fires[blaze->count++] = (throng_hazard){(float)x, (float)y, intensity, intensity};
}

void ignite(blaze *blaze, const settings *settings) {
    for (int i = 0; i < (int)settings->first_fires; i++) {
        double x = next_chance(&blaze->luck) * settings->town_size;
        start_fire(blaze, settings, x, next_chance(&blaze->luck) * settings->town_size);
    }
}

static void spread(blaze *blaze, const settings *settings, throng_hazard from) {
    double east, north;
    do {
        east = 4 * next_chance(&blaze->luck) - 2;
        north = 4 * next_chance(&blaze->luck) - 2;
    } while (east * east + north * north > 4);
    start_fire(blaze, settings, from.x + east, from.y + north);
}

static void put_out_spent_fires(blaze *blaze, double size) {
    size_t kept = 0;
    for (const throng_hazard *fire = blaze->fires; fire < blaze->fires + blaze->count; fire++)
        if (fire->strength > 0 && !is_within(fire, 0, 0, 0) && !is_within(fire, size, size, 0))
            blaze->fires[kept++] = *fire;
    blaze->count = kept;
}

void burn(blaze *blaze, const settings *settings) {
    put_out_spent_fires(blaze, settings->town_size);
    for (size_t i = 0, burning = blaze->count; i < burning; i++) {
        throng_hazard *fire = &blaze->fires[i];
        double intensity = fire->strength;
        if (next_chance(&blaze->luck) < settings->grow_chance)
            intensity += 2 * next_chance(&blaze->luck);
        if (next_chance(&blaze->luck) < settings->shrink_chance)
            intensity -= 2 * next_chance(&blaze->luck);
        if (intensity > settings->most_intensity)
            intensity = settings->most_intensity;
        fire->strength = fire->reach = (float)intensity;
        if (next_chance(&blaze->luck) < settings->spread_chance)
            spread(blaze, settings, *fire);
    }
    put_out_spent_fires(blaze, settings->town_size);
}

void fight(blaze *blaze, const settings *settings, float x, float y, float effort) {
    for (throng_hazard *fire = blaze->fires; fire < blaze->fires + blaze->count; fire++)
        if (is_within(fire, x, y, settings->defence_radius))
            fire->strength -= effort;
}
