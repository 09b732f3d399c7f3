#include "model/ising/start.h"

#include "base/memory.h"
#include "model/ising/planes.h"
#include "stats/rng.h"

#include <math.h>

static void fill_row(uint64_t *row, int width, uint64_t pattern)
{
    for (int word = 0; word < row_words(width); word++)
        row[word] = pattern;
}

static void invert_before(uint64_t *row, int end_x)
{
    for (int word = 0; 64 * word < end_x; word++)
        row[word] ^= low_bits(LESSER(end_x - 64 * word, 64));
}

/* A row of one of the two ordered phases. */
static uint64_t ordered_row(const struct ising_system *system, int y, bool up)
{
    const uint64_t pattern = system->g < 0 ? EVEN_COLUMNS << y % 2 : UINT64_MAX;
    return up ? pattern : ~pattern;
}

static void flip_if_downhill(struct lattice *lattice, const struct ising_system *system, int x,
                             int y)
{
    const double local_field =
        system_local_field(system, up_neighbours(lattice, site_at(lattice, x, y)));
    if (local_field != 0)
        lattice_set(lattice, x, y, local_field > 0);
}

/* An antiferromagnet has a line of like bonds round the torus for each odd side. If there are two,
 * they join into a diagonal at no cost, where all their spins can follow the field. Where a line
 * runs straight, a field over 2 |g| makes it zigzag. Nothing does better, because the total spin is
 * at most the number of like bonds in either direction. */
static void start_cold(struct lattice *lattice, const struct ising_system *system)
{
    const struct size size = system->size;
    const bool up = system->field >= 0;
    if (fabs(system->field) >= -4 * system->g) {
        lattice_fill(lattice, up);
        return;
    }
    const bool diagonal = size.width % 2 && size.height % 2 && system->field != 0;
    uint64_t row[MAX_ROW_WORDS] = {0};
    for (int y = 0; y < size.height; y++) {
        fill_row(row, size.width, ordered_row(system, y, up));
        if (diagonal)
            invert_before(row, LESSER(y, size.width));
        lattice_write_row(lattice, y, row);
    }
    for (int y = 0; y < size.height; y++)
        flip_if_downhill(lattice, system, size.width - 1, y);
    for (int x = 0; x < size.width; x++)
        flip_if_downhill(lattice, system, x, size.height - 1);
}

static void droplet_row(const struct ising_system *system, int y, uint64_t *row)
{
    const struct size size = system->size;
    const double radius = LESSER(size.width, size.height) / 3.0;
    const double from_centre = y - (size.height - 1) / 2.0;
    fill_row(row, size.width, ordered_row(system, y, false));
    if (fabs(from_centre) > radius)
        return;
    const double half_chord = sqrt(radius * radius - from_centre * from_centre);
    const int outside = (int)ceil((size.width - 1) / 2.0 - half_chord);
    invert_before(row, outside);
    invert_before(row, size.width - outside);
}

void start_lattice(struct lattice *lattice, const struct ising_system *system,
                   enum ising_start start, uint64_t key)
{
    if (start == START_COLD) {
        start_cold(lattice, system);
        return;
    }
    const struct size size = system->size;
    struct rng rng = rng_seeded(key);
    uint64_t row[MAX_ROW_WORDS] = {0};
    for (int y = 0; y < size.height; y++) {
        if (start == START_STRIPES)
            fill_row(row, size.width, EVEN_COLUMNS);
        else if (start == START_DROPLET)
            droplet_row(system, y, row);
        else
            for (int word = 0; word < row_words(size.width); word++)
                row[word] = rng_next(&rng);
        lattice_write_row(lattice, y, row);
    }
}
