/* Lists of goods. A good is defined by being named in one. */
#include "throng/goods.h"
#include "domain/lookup.h"

throng_status draft_goods(draft *draft, const throng_amount *amounts, size_t count, double most,
                          draft_amounts *copy, throng_error *error) {
    REQUIRE(error, amounts || count == 0);
    if (count > THRONG_MAX_GOODS)
        return REFUSE_AT(error, draft_location(draft, amounts->good),
                         "a list may have at most %d goods", THRONG_MAX_GOODS);
    TRY_MEMORY(error, count == 0 || NEW_LIST(&draft->arena, copy, count));
    for (size_t i = 0; i < count; i++) {
        const double *amount = &amounts[i].amount;
        TRY(draft_one_tag(draft, amounts[i].good, AS_LABEL, &copy->items[i].good, error));
        draft->tags.items[copy->items[i].good].names_good = true;
        TRY(draft_check_number(draft, amount, 0, most, "an amount of a good", error));
        copy->items[i].amount = (uint64_t)*amount;
        if ((double)copy->items[i].amount != *amount)
            return REFUSE_AT(error, draft_location(draft, amount),
                             "goods come in whole numbers, not %g", *amount);
    }
    return THRONG_OK;
}

throng_status name_goods(domain *domain, const tag *tags, draft_amounts written,
                         throng_error *error) {
    FOR_EACH(item, written) {
        uint32_t good = names_add(&domain->good_names, &domain->arena, tags[item->good].name);
        TRY_MEMORY(error, good != THRONG_NONE);
        if (good == THRONG_MAX_GOODS)
            return REFUSE_AT(error, tags[item->good].location,
                             "a scenario may have at most %d goods", THRONG_MAX_GOODS);
    }
    return THRONG_OK;
}

throng_status compile_amounts(const domain *domain, arena *arena, const tag *tags,
                              draft_amounts written, good_amounts *amounts, throng_error *error) {
    *amounts = (good_amounts){0};
    TRY_MEMORY(error, written.count == 0 ||
                          (amounts->items = ARENA_NEW(arena, good_amount, written.count)));
    uint64_t listed[THRONG_MAX_GOODS / 64] = {0};
    FOR_EACH(item, written) {
        const tag *name = &tags[item->good];
        uint32_t good;
        TRY(lookup_among(&domain->good_names, THRONG_GOOD, name->name, name->location, &good,
                         error));
        if (bit_get(listed, good))
            return REFUSE_AT(error, name->location, "'%.*s' is in this list twice",
                             QUOTE(name->name));
        bit_set(listed, good);
        if (item->amount > 0)
            amounts->items[amounts->count++] = (good_amount){item->amount, good};
    }
    return THRONG_OK;
}
