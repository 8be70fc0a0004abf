/* Targets, as plans see them: each is one fact, which an action that has the target makes true. */
#include "throng/targets.h"
#include "domain/compiler.h"

throng_status draft_add_target(draft *draft, const char *name, throng_error *error) {
    if (draft->targets.count == THRONG_MAX_TARGETS)
        return REFUSE_AT(error, draft_location(draft, name),
                         "a scenario may have at most %d targets", THRONG_MAX_TARGETS);
    definition own;
    TRY(draft_define(draft, name, DEFINES_FACT, &own, error));
    draft->tags.items[own.tags.first].amount = 1;
    return DRAFT_FILE(draft, &draft->targets, own, error);
}

throng_status draft_action_target(draft *draft, const throng_action_def *def, draft_action *action,
                                  throng_error *error) {
    action->target.count = text_trim(text_of(def->target)).length > 0;
    return action->target.count > 0
               ? draft_one_tag(draft, def->target, AS_LABEL, &action->target.first, error)
               : THRONG_OK;
}

throng_status number_targets(compiler *compiler) {
    domain *domain = compiler->domain;
    domain->target_facts = ARENA_NEW(&domain->arena, uint32_t, compiler->draft->targets.count);
    TRY_MEMORY(compiler->error, domain->target_facts);
    FOR_EACH(own, compiler->draft->targets) {
        const tag *name = draft_name(compiler->draft, *own);
        uint32_t target = names_add(&domain->target_names, &domain->arena, name->name);
        TRY_MEMORY(compiler->error, target != THRONG_NONE);
        domain->target_facts[target] = variable_of(domain, name);
        domain->variables[domain->target_facts[target]].is_target = true;
    }
    return THRONG_OK;
}

throng_status translate_target(compiler *compiler, const draft_action *written, action *action) {
    const domain *domain = compiler->domain;
    const tag *name = &compiler->tags[written->target.first];
    action->target = THRONG_NONE;
    if (written->target.count > 0 && target_count(domain) == 0)
        return REFUSE_AT(compiler->error, name->location,
                         "'%.*s' is not a target; list it under `targets`", QUOTE(name->name));
    if (written->target.count > 0)
        TRY(lookup_among(&domain->target_names, THRONG_TARGET, name->name, name->location,
                         &action->target, compiler->error));
    action->gives_target = action->target != THRONG_NONE;
    FOR_SLICE(tag, compiler->tags, written->own.tags) {
        if (tag->role != AS_EFFECT || !domain->variables[variable_of(domain, tag)].is_target)
            continue;
        bool is_own = action->target != THRONG_NONE &&
                      variable_of(domain, tag) == domain->target_facts[action->target];
        if (tag->relation == IS_TRUE && !is_own)
            return REFUSE_AT(compiler->error, tag->location,
                             "'%.*s' is a target, so it " TARGET_ADVICE, QUOTE(tag->name));
        action->gives_target &= !is_own;
    }
    FOR_RANGE(i, action->needs.atoms)
        action->gives_target =
            action->gives_target &&
            domain->lists.items[i] != literal_of(domain->target_facts[action->target], true);
    return THRONG_OK;
}
