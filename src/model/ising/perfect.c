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

struct perfect {
    struct ising_system system;
    const struct coupling *coupling;
    void *bounds;
    uint64_t key, samples;
    uint64_t furthest_start;
    enum pass pass;
    int strip, strips;
    struct progress progress;
    struct perfect_view view;
    struct lattice *pictures[PICTURE_COUNT], *sample, *next_sample;
    bool parted, swept[MAX_SIDE]; /* since the last view: all strips, and each */
};

static const char *const method_names[] = {"cluster", "sandwich", NULL};

static const struct parameter parameters[] = {
    [ISING_TEMP] = ISING_TEMP_PARAMETER,
    [ISING_G] = ISING_G_PARAMETER,
    [ISING_FIELD] = ISING_FIELD_PARAMETER,
    [ISING_SIZE] = ISING_SIZE_PARAMETER,
    [PERFECT_METHOD] = {.name = "method",
                        .technique = true,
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
    return GREATER((UINT64_C(1) << 30) / GREATER(system_sites(system), 256), 1024);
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
        sandwich_log_sweeps(&system) > log((double)furthest_start(&system)) + 1)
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
    list[PERFECT_TIME] = (struct observable){.name = "time", .technique = true};
    return PERFECT_TIME + 1;
}

static const char *step_name(const struct settings *settings)
{
    (void)settings;
    return "sample";
}

/* The powers and factors are fitted. All attempts together take three times the sweeps needed. */
static double step_moves(const struct settings *settings)
{
    const struct ising_system system = system_from(settings);
    const double sites = (double)system_sites(&system);
    if (is_sandwich(settings))
        return 3 * sites * exp(fmin(sandwich_log_sweeps(&system), 20));
    const double off_critical =
        fabs(1 - ISING_CRITICAL_TEMP * system_in_temps(&system, fabs(system.g))) +
        sqrt(system_in_temps(&system, fabs(system.field))) / 2;
    const double length = fmin(LESSER(system.size.width, system.size.height), 2 / off_critical);
    return 5 * sites * pow(fmax(length, 4), 0.75);
}

static double step_nanoseconds(const struct settings *settings)
{
    return 1000 + (is_sandwich(settings) ? 4 : 18) * step_moves(settings);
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
    perfect->progress.undecided = system_sites(&perfect->system);
    perfect->pass = PASS_PART;
    perfect->parted = true;
    memset(perfect->swept, false, perfect->strips);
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
    perfect->strips = (size.height - 1) / perfect->coupling->strip_rows + 1;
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

/* For spins, undoes the inversion that turns an antiferromagnet into a ferromagnet. */
static void write_strip(const struct perfect *perfect, int strip, struct band *rows, bool spins,
                        struct lattice *lattice)
{
    const struct size size = perfect->system.size;
    const int first = strip * perfect->coupling->strip_rows;
    for (int y = first; y < LESSER(first + perfect->coupling->strip_rows, size.height); y++) {
        uint64_t *row = rows->rows[y - first];
        if (spins && perfect->system.g < 0)
            for (int word = 0; word < row_words(size.width); word++)
                row[word] ^= UINT64_C(0xaaaaaaaaaaaaaaaa) >> y % 2;
        lattice_write_row(lattice, y, row);
    }
}

static void work_on_strip(struct perfect *perfect)
{
    const struct coupling *coupling = perfect->coupling;
    const enum pass pass = perfect->pass;
    const int strip = perfect->strip;
    struct progress *progress = &perfect->progress;
    const int64_t moves = progress->moves;
    const bool unpaid = pass != PASS_SWEEP && system_sites(&perfect->system) <= FEW_SITES;
    if (unpaid)
        progress->moves = INT64_MAX;
    if (pass == PASS_SWEEP)
        perfect->swept[strip] = true;
    const bool done =
        !coupling->passes[pass] || coupling->passes[pass](perfect->bounds, strip, progress);
    if (done && pass == PASS_COLOUR) {
        struct band rows;
        coupling->sample(perfect->bounds, strip, &rows);
        write_strip(perfect, strip, &rows, true, perfect->next_sample);
        progress->moves -= perfect->system.size.width / TILE_SIDE;
    }
    if (unpaid)
        progress->moves = moves;
    perfect->strip += done;
}

static void note_undecided(struct perfect *perfect)
{
    perfect->view.undecided_share[perfect->view.attempts - 1] =
        (double)perfect->progress.undecided / (double)system_sites(&perfect->system);
}

/* Time 0 has coins too, which colour the clusters. */
static bool begin_sweep(struct perfect *perfect, struct error *error)
{
    const struct perfect_view *view = &perfect->view;
    const uint64_t sample_key = rng_derive(perfect->key, perfect->samples);
    perfect->progress.coins = rng_seeded(rng_derive(sample_key, view->now));
    if (view->now > 0) {
        perfect->pass = PASS_SWEEP;
    } else if (perfect->progress.undecided == 0) {
        perfect->pass = PASS_PIN;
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

static bool end_pass(struct perfect *perfect, struct batch *batch, struct error *error)
{
    perfect->strip = 0;
    if (perfect->pass == PASS_SWEEP)
        perfect->view.now--;
    if (perfect->pass <= PASS_SWEEP)
        return begin_sweep(perfect, error);
    if (perfect->pass == PASS_PIN)
        perfect->pass = PASS_COLOUR;
    else
        finish_sample(perfect, batch);
    return true;
}

static bool advance(void *state, struct batch *batch, struct error *error)
{
    struct perfect *perfect = state;
    bool going = true;
    perfect->progress.moves = batch->moves;
    while (going && perfect->progress.moves > 0 && batch->count < batch->wanted) {
        if (perfect->view.finished)
            begin_attempt(perfect, 1);
        /* A pass is left only when there are moves for the next, so its end can be seen. */
        if (perfect->strip == perfect->strips)
            going = end_pass(perfect, batch, error);
        else
            work_on_strip(perfect);
    }
    batch->moves = perfect->progress.moves;
    return going;
}

static void update_picture(struct perfect *perfect, enum bound_picture picture)
{
    const struct coupling *coupling = perfect->coupling;
    const bool spins = coupling->pictures_spins && picture != PICTURE_UNDECIDED;
    const bool staggered = spins && perfect->system.g < 0, set = picture != PICTURE_LOWER;
    if (perfect->parted && !staggered)
        lattice_fill(perfect->pictures[picture], set);
    for (int strip = 0; strip < perfect->strips; strip++) {
        struct band rows;
        if (perfect->swept[strip])
            coupling->picture(perfect->bounds, strip, picture, &rows);
        else if (perfect->parted && staggered)
            memset(&rows, set ? UINT8_MAX : 0, coupling->strip_rows * sizeof *rows.rows);
        else
            continue;
        write_strip(perfect, strip, &rows, spins, perfect->pictures[picture]);
    }
}

struct perfect_view perfect_view(struct perfect *perfect)
{
    for (int picture = 0; picture < PICTURE_COUNT; picture++)
        update_picture(perfect, picture);
    perfect->parted = false;
    memset(perfect->swept, false, perfect->strips);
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
