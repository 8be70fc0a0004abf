#include "support/restaging.h"

#include "support/hardship.h"

void save_and_restore(stage *s, const char *yaml) {
    throng_builder *builder = builder_from(yaml);
    dice d = dice_from((int)stats_of(s).ticks);
    pass_through_snapshot(&s->world, builder, &d);
    throng_builder_destroy(builder);
}
