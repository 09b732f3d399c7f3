#include "base/memory.h"
#include "model/ising/kernel/kernel.h"

#include <stdlib.h>
#include <string.h>

enum { MASKS = 2 * sizeof(struct columns) / sizeof(uint64_t *) };

static int whole_chunks(int words)
{
    return (words + CHUNK_WORDS - 1) / CHUNK_WORDS * CHUNK_WORDS;
}

static void fill_bits(uint64_t *words, size_t from, int count, bool set)
{
    for (; count > 0; from += 64, count -= 64)
        put_bits(words, from, set ? UINT64_MAX : 0, LESSER(count, 64));
}

static struct step_mask step_at(int slot)
{
    struct step_mask step = {.word = slot / 64};
    step.around[CHUNK_WORDS] = UINT64_MAX << slot % 64;
    memset(&step.around[CHUNK_WORDS + 1], 0xff, CHUNK_BYTES);
    return step;
}

/* The columns repeat every two rows; this is the first such length in whole words. */
static int columns_period(int pitch)
{
    const int words = 2 * pitch >> LESSER(__builtin_ctz(2 * pitch), 6);
    return words * ((CHUNK_WORDS + words - 1) / words);
}

static void mark_columns(struct lattice *lattice, int colour)
{
    const struct columns columns = lattice->columns[colour];
    const int pitch = lattice->pitch;
    for (int y = 0; y * pitch < 64 * (lattice->period + CHUNK_WORDS); y++) {
        const bool odd = (colour + y) % 2;
        const int first = y * pitch, last = first + pitch - 1;
        fill_bits(columns.odd, first, pitch, odd);
        fill_bits(columns.edge, odd ? last : first, 1, true);
        if (lattice->size.width % 2)
            fill_bits(columns.inside, first + !odd, pitch - 1 - !odd, true);
        else
            fill_bits(columns.inside, first, pitch, true);
    }
}

static void note_offsets(struct lattice *lattice, int x, int y)
{
    const struct size size = lattice->size;
    const size_t neighbours[] = {
        site_bit(lattice, before(x, size.width), y),
        site_bit(lattice, after(x, size.width), y),
        site_bit(lattice, x, before(y, size.height)),
        site_bit(lattice, x, after(y, size.height)),
    };
    for (size_t i = 0; i < COUNT_OF(neighbours); i++)
        lattice->offsets[site_kind(size, x, y)][i] =
            (ptrdiff_t)neighbours[i] - (ptrdiff_t)site_bit(lattice, x, y);
}

struct lattice *lattice_create(struct size size)
{
    const int pitch = (size.width + 1) / 2, words = row_words(pitch * size.height);
    const int margin = whole_chunks(row_words(pitch) + CHUNK_WORDS + 2);
    const int period = columns_period(pitch);
    const size_t plane_words = margin + whole_chunks(words) + margin, mask_words = period + margin;
    const size_t total = 2 * plane_words + MASKS * mask_words;
    struct lattice *lattice = calloc(1, sizeof *lattice + CHUNK_BYTES + total * sizeof(uint64_t));
    if (!lattice)
        return NULL;

    uint64_t *bits = (uint64_t *)(lattice + 1);
    bits += -(uintptr_t)bits % CHUNK_BYTES / sizeof *bits;
    const int seam = size.height % 2 ? pitch : 0;
    *lattice = (struct lattice){
        .size = size,
        .pitch = pitch,
        .words = words < CHUNK_WORDS ? words : whole_chunks(words),
        .bits = bits,
        .origin = {64 * (size_t)margin, 64 * (plane_words + margin)},
        .allocated_words = 2 * plane_words,
        .period = period,
        .inside_from = step_at(seam),
        .inside_until = step_at(pitch * size.height - seam),
        .kernel = kernel_for(cpu_instruction_set()),
    };
    for (int colour = 0; colour < 2; colour++) {
        uint64_t *masks = bits + 2 * plane_words + colour * (MASKS / 2) * mask_words;
        lattice->columns[colour] =
            (struct columns){masks, masks + mask_words, masks + 2 * mask_words};
        mark_columns(lattice, colour);
    }
    /* The last place and the first three are of every kind. */
    for (int y = size.height - 1; y < size.height + 3; y++)
        for (int x = size.width - 1; x < size.width + 3; x++)
            note_offsets(lattice, x % size.width, y % size.height);
    return lattice;
}

void lattice_destroy(struct lattice *lattice)
{
    free(lattice);
}

struct size lattice_size(const struct lattice *lattice)
{
    return lattice->size;
}

bool lattice_get(const struct lattice *lattice, int x, int y)
{
    return bit_at(lattice->bits, site_bit(lattice, x, y));
}

void lattice_set(struct lattice *lattice, int x, int y, bool set)
{
    const size_t bit = site_bit(lattice, x, y);
    lattice->bits[bit / 64] ^= (uint64_t)(bit_at(lattice->bits, bit) != set) << bit % 64;
}

void lattice_fill(struct lattice *lattice, bool set)
{
    const struct size size = lattice->size;
    memset(lattice->bits, set ? 0xff : 0, lattice->allocated_words * sizeof(uint64_t));
    if (set && size.width % 2)
        for (int y = 0; y < size.height; y++)
            lattice_set(lattice, size.width, y, false);
}

void lattice_copy(struct lattice *to, const struct lattice *from)
{
    memcpy(to->bits, from->bits, from->allocated_words * sizeof(uint64_t));
}

void lattice_read_row(const struct lattice *lattice, int y, uint64_t *row)
{
    lattice->kernel->read_row(lattice, y, row);
}

void lattice_write_row(struct lattice *lattice, int y, const uint64_t *row)
{
    lattice->kernel->write_row(lattice, y, row);
}

struct tally lattice_tally(const struct lattice *lattice)
{
    return lattice->kernel->tally(lattice);
}

void lattice_majority(const struct lattice *lattice, struct blocks blocks, bool *set)
{
    lattice->kernel->majority(lattice, blocks, set);
}
