#include "support/simulate.h"

#include "support/suite.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct settings settings_from(const struct model *model, const char *format, ...)
{
    struct text words;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words.chars, sizeof words.chars, format, arguments);
    va_end(arguments);

    struct settings settings = settings_default(model, USE_RUN);
    for (const char *name = strtok(words.chars, "="); name; name = strtok(NULL, "= ")) {
        const int parameter = settings_find(model, name);
        if (parameter == NO_PARAMETER)
            ck_abort_msg("no parameter '%s'", name);
        struct error error;
        if (!settings_parse(&settings, parameter, strtok(NULL, " "), &error))
            ck_abort_msg("%s", error.message);
    }
    return settings;
}

struct chain *simulate(struct settings settings, uint64_t seed, uint64_t steps)
{
    struct error error;
    struct chain *chain = chain_create(&settings, seed, DISCARD_AUTO, &error);
    if (!chain || !chain_run(chain, steps, INFINITY, &error))
        ck_abort_msg("%s", error.message);
    return chain;
}

struct estimate estimate_named(struct chain *chain, const char *observable)
{
    const int index = observable_find(chain->observables, chain->observable_count, observable);
    if (index == NO_OBSERVABLE)
        ck_abort_msg("no observable '%s'", observable);
    struct estimate estimate;
    chain_estimate(chain, index, &estimate);
    return estimate;
}

void assert_agrees(struct chain *chain, const char *observable, double truth, double slack)
{
    const struct estimate estimate = estimate_named(chain, observable);
    if (fabs(estimate.value - truth) <= TOLERATED_ERRORS * estimate.error + slack)
        return;
    struct text where = text_of("%s", chain->settings.model->name);
    for (size_t i = 0; i < chain->settings.model->parameter_count; i++)
        text_append(&where, " %s", settings_format(&chain->settings, i).chars);
    ck_abort_msg("%s: %s is %.9g +- %.2g (%s), not %.9g", where.chars, observable, estimate.value,
                 estimate.error, verdict_name(estimate.verdict), truth);
}
