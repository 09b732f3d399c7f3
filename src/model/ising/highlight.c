#include "model/ising/highlight.h"

/* A spread is shown a site at a time, outwards from where it began. These are still to come. */
static uint64_t last_to_join(const struct growth *growth, int count)
{
    const uint32_t tile = growth->last_spread.tile;
    const struct shape *shape = tile_shape(&growth->tiles, tile);
    uint64_t left = growth->last_spread.sites, reached = growth->last_spread.from;
    while (__builtin_popcountll(left) > count) {
        if (!(reached & left))
            reached = tile_widen(shape, growth->patches[tile].bonds, reached);
        left ^= lowest_bit(reached & left);
    }
    return left;
}

static uint64_t sites_of(const struct patch *patch, uint64_t cluster)
{
    if (patch->latest.cluster == cluster)
        return patch->latest.sites;
    return patch->kept.cluster == cluster ? patch->kept.sites : 0;
}

static void light_band(struct highlight *highlight, struct growth *growth, int band, int hidden)
{
    const int columns = growth->tiles.columns;
    uint64_t words[MAX_BANDS];
    growth->bands[band].unseen = false;
    for (int column = 0; column < columns; column++) {
        const uint32_t tile = band * columns + column;
        words[column] = sites_of(&growth->patches[tile], highlight->cluster);
        if (hidden && tile == growth->last_spread.tile) {
            words[column] &= ~last_to_join(growth, hidden);
            growth->bands[band].unseen = true;
        }
    }
    tiles_write_band(&growth->tiles, words, band, highlight->lattice);
}

void highlight_update(struct highlight *highlight, struct growth *growth, uint64_t cluster,
                      int hidden)
{
    const bool another = cluster != highlight->cluster;
    highlight->cluster = cluster;
    for (int band = 0; band < tiles_bands(&growth->tiles); band++) {
        const bool reached = growth->bands[band].cluster >= cluster;
        if ((another || growth->bands[band].unseen) && (reached || highlight->lit[band])) {
            light_band(highlight, growth, band, hidden);
            highlight->lit[band] = reached;
        }
    }
}
