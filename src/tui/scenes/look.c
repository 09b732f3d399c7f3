#include "tui/scenes/look.h"

struct track sitter_track(const struct sitter *sitter, size_t observable)
{
    const struct quantity quantity = sitter->chain->observables[observable].quantity;
    const size_t source = quantity.statistic == STATISTIC_MEAN ? observable : quantity.source;
    return (struct track){
        .label = sitter->label,
        .history = sitter->member->histories[source],
        .estimate = &sitter->member->estimates[observable],
        .zeroed_at = sitter->chain->zeroed_at,
        .spacing = sitter->chain->observables[source].spacing,
    };
}

struct text sitter_title(const struct sitter *sitter)
{
    return text_of("%s%s", sitter->label.chars, *sitter->label.chars ? "  " : "");
}
