/* J. G. Propp and D. B. Wilson, Random Struct. Algorithms 9, 223 (1996), on the walk in chapter 32
 * of D. J. C. MacKay, Information Theory, Inference, and Learning Algorithms (2003). */
#include "model/cftp.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "model/cftp_law.h"
#include "model/cftp_trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Between walls that hold, any run of shared coins takes x to x + shift, clamped to low .. high. */
struct map {
    int shift, low, high;
};

struct cftp {
    struct trial trial;
    struct map of_coin[2], of_byte[256];
    uint64_t counts[CFTP_MAX_STATES];
};

/* How a trial ended. */
struct ending {
    bool met;
    int state;
    int64_t time;
};

static const struct parameter parameters[] = {
    [CFTP_METHOD] =
        {
            .name = "method",
            .label = "method",
            .help = "how the walkers are coupled, and when they give a sample",
            .kind = PARAMETER_CHOICE,
            .choices = (const char *const[]){"past", "independent", "merge", "shared", "fresh",
                                             "impatient", NULL},
            .restarts = true,
        },
    [CFTP_WALLS] =
        {
            .name = "walls",
            .label = "walls",
            .help = "whether a walker that steps into a wall stays or turns back",
            .kind = PARAMETER_CHOICE,
            .choices = (const char *const[]){"hold", "bounce", NULL},
            .restarts = true,
        },
    [CFTP_STATES] =
        {
            .name = "states",
            .label = "states",
            .help = "the number of places, with a walker starting from each",
            .kind = PARAMETER_INTEGER,
            .initial.integer = 21,
            .limits = {2, CFTP_MAX_STATES},
            .slider = {2, CFTP_MAX_STATES},
            .slider_step = 1,
            .restarts = true,
        },
};

static struct trial first_trial(const struct settings *settings, uint64_t key)
{
    return (struct trial){
        .method = settings->values[CFTP_METHOD].integer,
        .walls = settings->values[CFTP_WALLS].integer,
        .states = settings->values[CFTP_STATES].integer,
        .key = key,
    };
}

/* NULL if there will be samples. */
static const char *why_no_sample(const struct trial *trial)
{
    if (trial->method == CFTP_INDEPENDENT)
        return "--method independent gives no sample: walkers that meet part again";
    if (trial->walls == CFTP_BOUNCE)
        return "--walls bounce can never finish: walkers from odd and even starts never meet";
    return NULL;
}

static bool check(const struct settings *settings, struct error *error)
{
    const struct trial trial = first_trial(settings, 0);
    const char *reason = why_no_sample(&trial);
    return !reason || settings->use == USE_LIVE || refuse(error, "%s", reason);
}

static size_t observables(const struct settings *settings, struct observable *list)
{
    const struct trial trial = first_trial(settings, 0);
    size_t count = 0;
    for (int state = 0; state < trial.states; state++, count++) {
        list[count] = (struct observable){.spacing = 1};
        snprintf(list[count].name, sizeof list[count].name, "p%d", state);
    }
    list[count++] = (struct observable){.name = "time", .spacing = 1};
    list[count++] = (struct observable){.name = "state", .spacing = 1, .hidden = true};
    return count;
}

static void exact(const struct settings *settings, double *values)
{
    const struct trial trial = first_trial(settings, 0);
    if (!why_no_sample(&trial))
        cftp_law(trial.method, trial.states, values);
}

static const char *step_name(const struct settings *settings)
{
    (void)settings;
    return "sample";
}

static double step_moves(const struct settings *settings)
{
    const struct trial trial = first_trial(settings, 0);
    const double typical = 0.7 * trial.states * trial.states;
    if (trial.method != CFTP_IMPATIENT)
        return typical;
    return LESSER(typical, CFTP_IMPATIENT_LIMIT) /
           cftp_chance_to_meet(trial.states, CFTP_IMPATIENT_LIMIT);
}

static double step_nanoseconds(const struct settings *settings)
{
    const struct trial trial = first_trial(settings, 0);
    return 20 + trial.states + (trial.method == CFTP_MERGE ? 2 : 0.5) * step_moves(settings);
}

ALWAYS_INLINE int image(struct map map, int x)
{
    return CLAMP(x + map.shift, map.low, map.high);
}

ALWAYS_INLINE struct map then(struct map first, struct map second)
{
    return (struct map){first.shift + second.shift, image(second, first.low),
                        image(second, first.high)};
}

static struct map identity(const struct cftp *cftp)
{
    return (struct map){0, 0, cftp->trial.states - 1};
}

static void *create(const struct settings *settings, uint64_t key, struct error *error)
{
    (void)error;
    struct cftp *cftp = allocate(1, sizeof *cftp);
    cftp->trial = first_trial(settings, key);
    cftp->of_coin[0] = (struct map){-1, 0, cftp->trial.states - 2};
    cftp->of_coin[1] = (struct map){1, 1, cftp->trial.states - 1};
    for (size_t byte = 0; byte < COUNT_OF(cftp->of_byte); byte++) {
        cftp->of_byte[byte] = identity(cftp);
        for (int bit = 0; bit < 8; bit++)
            cftp->of_byte[byte] = then(cftp->of_byte[byte], cftp->of_coin[byte >> bit & 1]);
    }
    return cftp;
}

/* The ticks from `time` to `end`: either whole words of coins, or part of one. */
static struct map map_between(const struct cftp *cftp, uint64_t coins, int64_t time, int64_t end)
{
    struct map map = identity(cftp);
    for (; time < end; time += 64) {
        uint64_t bits = shared_coins(coins, time);
        int64_t left = LESSER(end - time, 64);
        for (; left >= 8; left -= 8, bits >>= 8)
            map = then(map, cftp->of_byte[bits & 0xff]);
        for (; left > 0; left--, bits >>= 1)
            map = then(map, cftp->of_coin[bits & 1]);
    }
    return map;
}

/* When the coins are kept, so is the map of the ticks that an earlier attempt went through. */
static struct ending look_back(const struct cftp *cftp)
{
    const struct trial *trial = &cftp->trial;
    int64_t back = 1;
    while (back < trial->states - 1) /* the two ends cannot meet sooner */
        back *= 2;
    const uint64_t coins = trial_coins(trial, -back);
    struct map map = map_between(cftp, coins, -back, 0);
    while (map.low != map.high &&
           (trial->method != CFTP_IMPATIENT || back < CFTP_IMPATIENT_LIMIT)) {
        back *= 2;
        map = trial->method == CFTP_FRESH ? map_between(cftp, trial_coins(trial, -back), -back, 0)
                                          : then(map_between(cftp, coins, -back, -back / 2), map);
    }
    return (struct ending){map.low == map.high, map.low, back};
}

static struct ending run_shared(const struct cftp *cftp)
{
    const uint64_t coins = trial_coins(&cftp->trial, 0);
    struct map map = identity(cftp);
    uint64_t bits = 0;
    int64_t time = 0;
    for (;; time += 8) {
        bits = time % 64 == 0 ? shared_coins(coins, time) : bits >> 8;
        const struct map later = then(map, cftp->of_byte[bits & 0xff]);
        if (later.low == later.high)
            break;
        map = later;
    }
    for (; map.low != map.high; time++, bits >>= 1)
        map = then(map, cftp->of_coin[bits & 1]);
    return (struct ending){true, map.low, time};
}

/* A bit for each place, and a coin for each place too. */
static struct ending run_merging(const struct trial *trial)
{
    const uint64_t last = UINT64_C(1) << (trial->states - 1);
    struct rng coins = rng_seeded(trial_coins(trial, 0));
    uint64_t occupied = last | (last - 1);
    int64_t time = 0;
    for (; occupied & (occupied - 1); time++) {
        const uint64_t right = occupied & rng_next(&coins), left = occupied ^ right;
        occupied = (right & ~last) << 1 | (right & last) | left >> 1 | (left & 1);
    }
    return (struct ending){true, __builtin_ctzll(occupied), time};
}

static struct ending run_trial(const struct cftp *cftp)
{
    if (looks_back(cftp->trial.method))
        return look_back(cftp);
    return cftp->trial.method == CFTP_MERGE ? run_merging(&cftp->trial) : run_shared(cftp);
}

static bool advance(void *state, struct batch *batch, struct error *error)
{
    (void)error;
    struct cftp *cftp = state;
    if (why_no_sample(&cftp->trial)) {
        batch->moves = 0;
        return true;
    }
    double *times = batch->series[cftp->trial.states];
    double *samples = batch->series[cftp->trial.states + 1];
    for (; batch->count < batch->wanted && batch->moves > 0; cftp->trial.number++) {
        const struct ending ending = run_trial(cftp);
        batch->moves -= ending.time;
        times[batch->count] = (double)ending.time;
        samples[batch->count] = ending.state;
        batch->count += ending.met;
    }
    for (int place = 0; place < cftp->trial.states; place++)
        memset(batch->series[place], 0, batch->count * sizeof(double));
    for (size_t i = 0; i < batch->count; i++) {
        batch->series[(int)samples[i]][i] = 1;
        cftp->counts[(int)samples[i]]++;
    }
    return true;
}

const uint64_t *cftp_counts(const struct cftp *cftp)
{
    return cftp->counts;
}

struct trial cftp_next_trial(const struct cftp *cftp)
{
    return cftp->trial;
}

const struct model cftp_model = {
    .name = "cftp",
    .summary = "exact samples by coupling from the past, and ways to get them wrong",
    .footnote = "An exact value is what that method gives in the long run, right or wrong. Only "
                "past gives every state the same share.",
    .parameters = parameters,
    .parameter_count = COUNT_OF(parameters),
    .independent = true,
    .check = check,
    .observables = observables,
    .exact = exact,
    .step_name = step_name,
    .step_nanoseconds = step_nanoseconds,
    .step_moves = step_moves,
    .create = create,
    .destroy = free,
    .advance = advance,
};
