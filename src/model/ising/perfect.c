/* J. Propp and D. Wilson, Random Struct. Algorithms 9, 223 (1996).
 *
 * The bounds start 1, 2, 4, ... sweeps before time 0 until they have met by then. A sweep's coins
 * follow from the sample's number and the sweep's time, so each attempt meets them again. */
#include "model/ising/perfect.h"

#include "base/memory.h"
#include "model/ising/coupling.h"
#include "model/ising/exact.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Up to this many sites, only sweeping costs moves: the other passes are over in a moment. */
enum { FEW_SITES = 1 << 15 };

/* Each is a pass over the rows. */
enum stage { PARTING, SWEEPING, PREPARING, SAMPLING };

/* What has become of a row since it was last pictured. */
enum news { UNCHANGED, PARTED, SWEPT };

struct perfect {
    struct ising_system system;
    const struct coupling *coupling;
    void *bounds;
    uint64_t key, samples;
    uint64_t furthest_start;
    enum stage stage;
    int row;
    struct sweep sweep;
    struct perfect_view view;
    struct lattice *pictures[PICTURE_COUNT], *sample, *next_sample;
    uint8_t news[MAX_SIDE]; /* an enum news for each row */
    uint8_t flags[MAX_SIDE];
};

static const char *const method_names[] = {"cluster", "sandwich", NULL};

static const struct parameter parameters[] = {
    [ISING_TEMP] = ISING_TEMP_PARAMETER,
    [ISING_G] = ISING_G_PARAMETER,
    [ISING_FIELD] = ISING_FIELD_PARAMETER,
    [ISING_SIZE] = ISING_SIZE_PARAMETER,
    [PERFECT_METHOD] = {.name = "method",
                        .label = "method",
                        .help = "couple the bonds of clusters, or spins from all up and all down",
                        .kind = PARAMETER_CHOICE,
                        .choices = method_names,
                        .restarts = true},
};

static bool is_sandwich(const struct settings *settings)
{
    return settings->values[PERFECT_METHOD].integer == PERFECT_SANDWICH;
}

/* Where `run` stops waiting for a sandwich: after some seconds, but never within a few sweeps. */
static uint64_t furthest_start(const struct ising_system *system)
{
    return GREATER((UINT64_C(1) << 32) / GREATER(system_sites(system), 256), 512);
}

static const char *remedy(const struct ising_system *system)
{
    return system->g < 0 && system->field != 0 ? "raise --temp or lower --size"
                                               : "use --method cluster";
}

static bool check(const struct settings *settings, struct error *error)
{
    const struct ising_system system = system_from(settings);
    if (system.g < 0 && (system.size.width % 2 || system.size.height % 2))
        return refuse(error, "--g below 0 needs an even --size: an odd side frustrates the "
                             "lattice, and no coupling of it is monotone");
    if (system.g < 0 && system.field != 0 && !is_sandwich(settings))
        return refuse(error, "--g below 0 with a --field needs --method sandwich: the cluster "
                             "coupling is not monotone there");
    if (is_sandwich(settings) && settings->use == USE_RUN &&
        sandwich_log_sweeps(&system) > log((double)furthest_start(&system)))
        return refuse(error,
                      "--method sandwich cannot finish at T = %g on %dx%d: near and below T_c "
                      "its two lattices take too long to meet; %s",
                      system.temp, system.size.width, system.size.height, remedy(&system));
    return true;
}

static size_t observables(const struct settings *settings, struct observable *list)
{
    const struct ising_system system = system_from(settings);
    system_observables(&system, list);
    list[PERFECT_TIME] = (struct observable){.name = "time"};
    return PERFECT_TIME + 1;
}

static const char *step_name(const struct settings *settings)
{
    (void)settings;
    return "sample";
}

/* All attempts together take about three times the sweeps that the bounds need to meet. */
static double step_moves(const struct settings *settings)
{
    const struct ising_system system = system_from(settings);
    const double sites = (double)system_sites(&system);
    if (is_sandwich(settings))
        return 3 * sites * log(sites) * exp(CLAMP(sandwich_log_sweeps(&system), 0, 20));
    return 12 * sites * log(sites);
}

static double step_nanoseconds(const struct settings *settings)
{
    return 200 + (is_sandwich(settings) ? 2 : 10) * step_moves(settings);
}

static void destroy(void *state)
{
    struct perfect *perfect = state;
    if (perfect->bounds)
        perfect->coupling->destroy(perfect->bounds);
    for (int picture = 0; picture < PICTURE_COUNT; picture++)
        lattice_destroy(perfect->pictures[picture]);
    lattice_destroy(perfect->sample);
    lattice_destroy(perfect->next_sample);
    free(perfect);
}

static void begin_attempt(struct perfect *perfect, uint64_t start)
{
    struct perfect_view *view = &perfect->view;
    view->finished = false;
    view->start = view->now = start;
    view->attempts = start == 1 ? 1 : LESSER(view->attempts + 1, PERFECT_MAX_ATTEMPTS);
    perfect->sweep.undecided = system_sites(&perfect->system);
    perfect->stage = PARTING;
    memset(perfect->news, PARTED, perfect->system.size.height);
}

static void *create(const struct settings *settings, uint64_t key, struct error *error)
{
    struct perfect *perfect = allocate(1, sizeof *perfect);
    perfect->system = system_from(settings);
    const struct size size = perfect->system.size;
    const bool limited = is_sandwich(settings) && settings->use == USE_RUN;
    perfect->furthest_start = limited ? furthest_start(&perfect->system) : UINT64_MAX;
    perfect->key = key;
    perfect->coupling = is_sandwich(settings) ? &sandwich_coupling : &random_cluster_coupling;
    perfect->bounds = perfect->coupling->create(&perfect->system);
    perfect->sample = lattice_create(size);
    perfect->next_sample = lattice_create(size);
    bool allocated = perfect->bounds && perfect->sample && perfect->next_sample;
    for (int picture = 0; picture < PICTURE_COUNT; picture++) {
        perfect->pictures[picture] = lattice_create(size);
        allocated &= perfect->pictures[picture] != NULL;
    }
    if (!allocated) {
        destroy(perfect);
        fail(error, "too little memory for a %dx%d lattice", size.width, size.height);
        return NULL;
    }
    begin_attempt(perfect, 1);
    return perfect;
}

/* Undoes the inversion that turns an antiferromagnet into a ferromagnet. */
static void write_spins(const struct perfect *perfect, struct lattice *lattice, int y,
                        uint64_t *row)
{
    if (perfect->system.g < 0)
        for (int word = 0; word < row_words(perfect->system.size.width); word++)
            row[word] ^= UINT64_C(0xaaaaaaaaaaaaaaaa) >> y % 2;
    lattice_write_row(lattice, y, row);
}

static void pack_flags(const struct perfect *perfect, uint64_t *row)
{
    const uint8_t *flags = perfect->flags;
    for (int word = 0; word < row_words(perfect->system.size.width); word++) {
        uint64_t bits = 0;
        for (int byte = 0; byte < 8; byte++) {
            uint64_t eight = 0;
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++)
                eight |= (uint64_t)flags[i] << 8 * i;
            /* The product has the low bit of every byte in its top byte. */
            bits |= eight * 0x0102040810204080 >> 56 << 8 * byte;
            flags += 8;
        }
        row[word] = bits;
    }
}

/* False if the moves ran out inside the row. */
static bool work_on_row(struct perfect *perfect)
{
    const struct coupling *coupling = perfect->coupling;
    const int y = perfect->row;
    uint64_t row[MAX_ROW_WORDS];
    switch (perfect->stage) {
    case PARTING:
        coupling->part_row(perfect->bounds, y);
        break;
    case SWEEPING:
        perfect->news[y] = SWEPT;
        return coupling->update_row(perfect->bounds, y, &perfect->sweep);
    case PREPARING:
        coupling->prepare_row(perfect->bounds, y);
        break;
    case SAMPLING:
        coupling->sample_row(perfect->bounds, y, &perfect->sweep.coins, perfect->flags);
        pack_flags(perfect, row);
        write_spins(perfect, perfect->next_sample, y, row);
        break;
    }
    if (system_sites(&perfect->system) > FEW_SITES)
        perfect->sweep.moves -= perfect->system.size.width;
    return true;
}

static void note_undecided(struct perfect *perfect)
{
    perfect->view.undecided_share[perfect->view.attempts - 1] =
        (double)perfect->sweep.undecided / (double)system_sites(&perfect->system);
}

/* Time 0 has coins too, which colour the clusters. */
static bool begin_sweep(struct perfect *perfect, struct error *error)
{
    const struct perfect_view *view = &perfect->view;
    const uint64_t sample_key = rng_derive(perfect->key, perfect->samples);
    perfect->sweep.coins = rng_seeded(rng_derive(sample_key, view->now));
    if (view->now > 0) {
        perfect->stage = SWEEPING;
    } else if (perfect->sweep.undecided == 0) {
        perfect->stage = perfect->coupling->prepare_row ? PREPARING : SAMPLING;
    } else {
        const uint64_t start = view->start;
        note_undecided(perfect);
        begin_attempt(perfect, 2 * start);
        if (2 * start > perfect->furthest_start)
            return fail(
                error,
                "--method sandwich cannot finish: its two lattices had not met from %" PRIu64
                " sweeps back, and dropping that sample would bias the rest; %s",
                start, remedy(&perfect->system));
    }
    return true;
}

static void finish_sample(struct perfect *perfect, struct batch *batch)
{
    struct lattice *sample = perfect->next_sample;
    perfect->next_sample = perfect->sample;
    perfect->view.sample = perfect->sample = sample;
    perfect->view.finished = true;
    perfect->samples++;
    batch->series[PERFECT_TIME][batch->count] = (double)perfect->view.start;
    system_record(&perfect->system, lattice_tally(sample), batch);
}

static bool end_stage(struct perfect *perfect, struct batch *batch, struct error *error)
{
    perfect->row = 0;
    switch (perfect->stage) {
    case PARTING:
        return begin_sweep(perfect, error);
    case SWEEPING:
        perfect->view.now--;
        return begin_sweep(perfect, error);
    case PREPARING:
        perfect->stage = SAMPLING;
        break;
    case SAMPLING:
        finish_sample(perfect, batch);
        break;
    }
    return true;
}

static bool advance(void *state, struct batch *batch, struct error *error)
{
    struct perfect *perfect = state;
    bool going = true;
    perfect->sweep.moves = batch->moves;
    while (going && perfect->sweep.moves > 0 && batch->count < batch->wanted) {
        if (perfect->view.finished)
            begin_attempt(perfect, 1);
        /* A stage is left only when there are moves for the next, so its end can be seen. */
        if (perfect->row == perfect->system.size.height)
            going = end_stage(perfect, batch, error);
        else
            perfect->row += work_on_row(perfect);
    }
    batch->moves = perfect->sweep.moves;
    return going;
}

static void picture_row(struct perfect *perfect, int y)
{
    for (int picture = 0; picture < PICTURE_COUNT; picture++) {
        uint64_t row[MAX_ROW_WORDS];
        if (perfect->news[y] == PARTED) {
            memset(row, picture == PICTURE_LOWER ? 0 : UINT8_MAX, sizeof row);
        } else {
            perfect->coupling->picture_row(perfect->bounds, y, picture, perfect->flags);
            pack_flags(perfect, row);
        }
        if (perfect->coupling->pictures_spins && picture != PICTURE_UNDECIDED)
            write_spins(perfect, perfect->pictures[picture], y, row);
        else
            lattice_write_row(perfect->pictures[picture], y, row);
    }
}

struct perfect_view perfect_view(struct perfect *perfect)
{
    for (int y = 0; y < perfect->system.size.height; y++)
        if (perfect->news[y] != UNCHANGED) {
            picture_row(perfect, y);
            perfect->news[y] = UNCHANGED;
        }
    note_undecided(perfect);
    perfect->view.upper = perfect->pictures[PICTURE_UPPER];
    perfect->view.lower = perfect->pictures[PICTURE_LOWER];
    perfect->view.undecided = perfect->pictures[PICTURE_UNDECIDED];
    return perfect->view;
}

const struct model perfect_model = {
    .name = "perfect",
    .summary = "exact samples of the Ising model, by coupling from the past",
    .parameters = parameters,
    .parameter_count = COUNT_OF(parameters),
    .independent = true,
    .check = check,
    .landmark = system_landmark,
    .observables = observables,
    .exact = ising_exact,
    .guide = ising_guide,
    .step_name = step_name,
    .step_nanoseconds = step_nanoseconds,
    .step_moves = step_moves,
    .create = create,
    .destroy = destroy,
    .advance = advance,
};
