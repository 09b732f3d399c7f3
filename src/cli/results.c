#include "cli/results.h"

#include "base/memory.h"
#include "cli/table.h"

#include <stdlib.h>

/* Has either a table or CSV. */
struct results {
    const struct setup *setup;
    struct run_table *table;
    struct report *csv;
};

struct results *results_create(const struct setup *setup, enum format format)
{
    struct results *results = allocate(1, sizeof *results);
    results->setup = setup;
    if (format_for(stdout, format) == FORMAT_TABLE)
        results->table = run_table_create(setup);
    else
        results->csv = report_create(stdout, FORMAT_CSV);
    return results;
}

void results_destroy(struct results *results)
{
    if (results->table)
        run_table_destroy(results->table);
    else
        report_destroy(results->csv);
    free(results);
}

bool results_begin(struct results *results, struct error *error)
{
    if (results->table)
        return run_table_begin(results->table, error);
    const struct model *model = results->setup->grid.model;
    for (size_t i = 0; i < model->parameter_count; i++)
        report_column(results->csv, model->parameters[i].name, ALIGN_LEFT, 0);
    report_column(results->csv, "seed", ALIGN_RIGHT, 0);
    report_column(results->csv, "steps", ALIGN_RIGHT, 0);
    report_result_columns(results->csv);
    return report_flush(results->csv, error);
}

bool results_add(struct results *results, const struct outcome *outcome, struct error *error)
{
    if (results->table)
        return run_table_add(results->table, outcome, error);
    const struct settings *settings = &outcome->combination.settings;
    struct text cells[MAX_PARAMETERS] = {{""}};
    for (size_t i = 0; i < settings->model->parameter_count; i++)
        if (settings_applies(settings, i))
            cells[i] = settings_format(settings, i);

    for (size_t row = 0; row < outcome->result_count; row++) {
        const struct result *result = &outcome->results[row];
        if (!setup_shows(results->setup, result->name))
            continue;
        for (size_t i = 0; i < settings->model->parameter_count; i++)
            report_literal(results->csv, cells[i].chars);
        report_count(results->csv, outcome->combination.seed);
        report_count(results->csv, outcome->steps);
        report_result(results->csv, result->name, result);
    }
    return report_flush(results->csv, error);
}

bool results_end(struct results *results, struct error *error)
{
    return !results->table || run_table_end(results->table, error);
}
