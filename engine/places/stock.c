#include "places/stock.h"

void places_fill_stock(places *places, uint32_t area) {
    FOR_EACH(item, places->venue->areas[area].stock)
        stock_at(places, area, item->good)->amount = item->amount;
}

bool places_has_goods_for(const places *places, uint32_t area, const action *action) {
    FOR_EACH(item, action->consumes)
        if (!has_enough(places, area, action, item))
            return false;
    return true;
}

void places_reserve_goods(places *places, uint32_t area, const action *action) {
    FOR_EACH(item, action->consumes)
        stock_at(places, area, item->good)->reserved += item->amount * action->crew;
    if (action->consumes.count > 0)
        places_update_share(places, area);
}

void places_free_goods(places *places, uint32_t area, const action *action) {
    FOR_EACH(item, action->consumes)
        stock_at(places, area, item->good)->reserved -= item->amount * action->crew;
    if (action->consumes.count > 0)
        places_update_share(places, area);
}

void places_exchange_goods(places *places, uint32_t area, const action *action) {
    FOR_EACH(item, action->consumes)
        stock_at(places, area, item->good)->amount -= item->amount;
    FOR_EACH(item, action->produces)
        stock_at(places, area, item->good)->amount += item->amount;
    if (uses_goods(action))
        places_update_share(places, area);
}
