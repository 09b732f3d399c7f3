#include "cli/table.h"

#include "base/memory.h"
#include "cli/paragraph.h"
#include "cli/report.h"
#include "cli/words.h"
#include "model/ising/ising.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What tells combinations apart: the parameters, and then these. */
enum { KEY_SEED = MAX_PARAMETERS, KEY_STEPS, KEY_COUNT };

struct key {
    struct text first; /* empty if it never applies */
    bool varies;
    int width;
};

struct run_table {
    const struct setup *setup;
    struct key keys[KEY_COUNT];
    bool any_wolff;
    bool timed;             /* speeds differ from run to run, so only a terminal is shown them */
    struct text observable; /* if there is only one */
    struct report *rows;    /* likewise */
    bool verdict_seen[VERDICT_OK + 1];
};

static const char *key_name(const struct run_table *table, size_t key)
{
    if (key >= KEY_SEED)
        return key == KEY_SEED ? "seed" : "steps";
    const struct model *model = table->setup->grid.model;
    return key < model->parameter_count ? model->parameters[key].name : "";
}

static struct text key_text(const struct run_table *table, size_t key,
                            const struct combination *combination)
{
    const struct settings *settings = &combination->settings;
    if (key == KEY_SEED)
        return text_of("%" PRIu64, combination->seed);
    if (key == KEY_STEPS)
        return text_count(setup_steps(table->setup, settings));
    if (key >= settings->model->parameter_count || !settings_applies(settings, key))
        return (struct text){""};
    if (settings->model->parameters[key].kind == PARAMETER_REAL)
        return text_of("%.7g", settings->values[key].real);
    return settings_format(settings, key);
}

static bool is_wolff(const struct settings *settings)
{
    return settings->model == &ising_model &&
           settings->values[ISING_ALGORITHM].integer == ISING_WOLFF;
}

static void survey(struct run_table *table, const struct combination *combination)
{
    for (size_t i = 0; i < KEY_COUNT; i++) {
        struct key *key = &table->keys[i];
        const struct text text = key_text(table, i, combination);
        if (!*key->first.chars)
            key->first = text;
        key->varies |= *text.chars && strcmp(text.chars, key->first.chars) != 0;
        key->width = GREATER(key->width, (int)strlen(text.chars));
    }
    table->any_wolff |= is_wolff(&combination->settings);
}

/* Steps that vary are the default ones, and not worth the room. */
static bool has_column(const struct run_table *table, size_t key)
{
    return table->keys[key].varies && key != KEY_STEPS;
}

static bool may_know_exactly(const struct grid *grid, const char *observable)
{
    enum { MOST_TO_TRY = 200 }; /* an exact value can take milliseconds */
    const size_t count = grid_count(grid);
    for (size_t i = 0; i < count; i += grid->seed_count) {
        const struct settings settings = grid_combination(grid, i).settings;
        struct observable list[MAX_OBSERVABLES];
        const int index =
            observable_find(list, grid->model->observables(&settings, list), observable);
        double exact[MAX_OBSERVABLES];
        settings_exact(&settings, exact);
        if (i / grid->seed_count == MOST_TO_TRY || (index != NO_OBSERVABLE && !isnan(exact[index])))
            return true;
    }
    return false;
}

/* Gives each combination one row, unless that would be too wide. */
static void lay_out_rows(struct run_table *table, const char *observable)
{
    static const char RATE[] = "indep/s";
    struct report *rows = report_create(stdout, FORMAT_TABLE);
    for (size_t i = 0; i < KEY_COUNT; i++)
        if (has_column(table, i))
            report_column(rows, key_name(table, i), ALIGN_LEFT, table->keys[i].width);
    report_estimate_columns(rows, may_know_exactly(&table->setup->grid, observable));
    if (table->any_wolff)
        report_column(rows, "tau/sweeps", ALIGN_RIGHT, 0);
    const int spare = output_width(stdout) - report_width(rows);
    if (spare < 0) {
        report_destroy(rows);
        return;
    }
    table->timed &= spare > (int)sizeof RATE;
    if (table->timed)
        report_column(rows, RATE, ALIGN_RIGHT, 0);
    table->rows = rows;
    table->observable = text_of("%s", observable);
}

struct run_table *run_table_create(const struct setup *setup)
{
    struct run_table *table = allocate(1, sizeof *table);
    table->setup = setup;
    table->timed = isatty(STDOUT_FILENO);
    const struct grid *grid = &setup->grid;
    const size_t count = grid_count(grid);
    for (size_t i = 0; i < count; i++) {
        const struct combination combination = grid_combination(grid, i);
        survey(table, &combination);
    }
    for (size_t i = 0; i < MAX_PARAMETERS; i++)
        table->keys[i].varies |= grid->lists[i].count > 1;
    const struct words observables = words_of_observables(grid->model);
    const char *chosen = observables.count == 1 ? observables.items[0] : setup->observable;
    if (count > 1 && *chosen && !strchr(chosen, ','))
        lay_out_rows(table, chosen);
    return table;
}

void run_table_destroy(struct run_table *table)
{
    if (table->rows)
        report_destroy(table->rows);
    free(table);
}

static void add_key(struct text *line, const char *name, const char *value)
{
    if (*value)
        text_append(line, "%s%s~%s", *line->chars ? ", " : "", name, value);
}

bool run_table_begin(struct run_table *table, struct error *error)
{
    struct text shared = {""};
    for (size_t i = 0; i < KEY_COUNT; i++)
        if (!table->keys[i].varies)
            add_key(&shared, key_name(table, i), table->keys[i].first.chars);
    if (table->setup->discard != DISCARD_AUTO)
        add_key(&shared, "discard", text_count(table->setup->discard).chars);
    add_key(&shared, "observable", table->observable.chars);
    const struct text lead = text_of("%s:", table->setup->grid.model->name);
    print_paragraph(lead.chars, (int)strlen(lead.chars) + 1, shared.chars);
    if (!table->rows)
        return output_flush(stdout, error);

    putchar('\n');
    return report_flush(table->rows, error);
}

static struct text tau_in_sweeps(const struct outcome *outcome, const struct result *result)
{
    return text_rounded(outcome->work * result->tau, outcome->work * result->tau_error);
}

static struct text independent_rate(const struct outcome *outcome, const struct result *result)
{
    const double rate = (double)outcome->steps / result->tau / outcome->seconds;
    if (!isfinite(rate))
        return (struct text){""};
    const double two_figures = strtod(text_of("%.2g", rate).chars, NULL);
    return rate < 10 ? text_of("%.2g", rate) : text_brief_count(two_figures);
}

static bool add_row(struct run_table *table, const struct outcome *outcome, struct error *error)
{
    const struct result *result = outcome_find(outcome, table->observable.chars);
    for (size_t i = 0; i < KEY_COUNT; i++)
        if (has_column(table, i))
            report_literal(table->rows, key_text(table, i, &outcome->combination).chars);
    report_estimate(table->rows, result);
    if (table->any_wolff)
        report_literal(table->rows, tau_in_sweeps(outcome, result).chars);
    if (table->timed)
        report_literal(table->rows, independent_rate(outcome, result).chars);
    table->verdict_seen[result->verdict] = true;
    return report_flush(table->rows, error);
}

/* What an independent sample costs, by which algorithms can be compared. */
static void print_cost(const struct run_table *table, const struct outcome *outcome,
                       const struct result *slowest)
{
    const struct settings *settings = &outcome->combination.settings;
    const bool bound = slowest->verdict != VERDICT_OK;
    struct text line = {""};
    if (is_wolff(settings))
        text_append(&line, " tau is %s%s sweeps of work%s", bound ? "at least " : "",
                    tau_in_sweeps(outcome, slowest).chars, table->timed ? ";" : "");
    if (table->timed)
        text_append(&line, " %s%s independent samples/s", bound ? "at most " : "",
                    independent_rate(outcome, slowest).chars);
    if (*line.chars)
        print_paragraph("", 0, text_of("For %s,%s.", slowest->name, line.chars).chars);
}

static bool add_block(struct run_table *table, const struct outcome *outcome, struct error *error)
{
    struct text own = {""};
    for (size_t i = 0; i < KEY_COUNT; i++)
        if (table->keys[i].varies)
            add_key(&own, key_name(table, i), key_text(table, i, &outcome->combination).chars);
    putchar('\n');
    if (*own.chars)
        print_paragraph("", 0, own.chars);

    struct report *report = report_create(stdout, FORMAT_TABLE);
    report_result_columns(report);
    const struct result *slowest = NULL;
    for (size_t i = 0; i < outcome->result_count; i++) {
        const struct result *result = &outcome->results[i];
        if (!setup_shows(table->setup, result->name))
            continue;
        report_result(report, result->name, result);
        table->verdict_seen[result->verdict] = true;
        if (result->tau > (slowest ? slowest->tau : 0))
            slowest = result;
    }
    const bool written = report_flush(report, error);
    report_destroy(report);
    if (outcome->discarded > 0 && table->setup->discard == DISCARD_AUTO)
        printf("Discarded as a transient: %s.\n",
               text_counted((double)outcome->discarded, "step").chars);
    if (slowest)
        print_cost(table, outcome, slowest);
    return written && output_flush(stdout, error);
}

bool run_table_add(struct run_table *table, const struct outcome *outcome, struct error *error)
{
    if (!table->rows)
        return add_block(table, outcome, error);
    return !outcome_find(outcome, table->observable.chars) || add_row(table, outcome, error);
}

bool run_table_end(struct run_table *table, struct error *error)
{
    static const char *const meanings[VERDICT_OK] = {
        [VERDICT_FROZEN] = "the series never changed",
        [VERDICT_DRIFTING] = "the mean is still moving, so the chain has not thermalised",
        [VERDICT_SHORT] = "more --steps are needed; the error is only a lower bound",
        [VERDICT_STUCK] = "over 5 errors from the exact value: the chain has not been everywhere",
    };
    const char *gap = "\n";
    for (enum verdict verdict = VERDICT_FROZEN; verdict < VERDICT_OK; verdict++) {
        if (table->verdict_seen[verdict]) {
            printf("%s%s: %s\n", gap, verdict_name(verdict), meanings[verdict]);
            gap = "";
        }
    }
    const char *footnote = table->setup->grid.model->footnote;
    if (footnote) {
        fputs(gap, stdout);
        print_paragraph("", 0, footnote);
    }
    return output_flush(stdout, error);
}
