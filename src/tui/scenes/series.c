#include "tui/scenes/series.h"

#include "base/clock.h"
#include "base/memory.h"
#include "tui/panels.h"

#include <math.h>
#include <stdlib.h>

/* The table holds this many columns at a time, which keeps a wide file quick. */
enum { LISTED = 40 };
/* The rows that show whether the first column only counts them. */
enum { TELLING_ROWS = 8 };

struct column {
    struct analysis *analysis;
    struct history *history;
};

struct series {
    struct reader *reader;
    uint64_t discard, rows, zeroed_at;
    struct column *columns;
    size_t count;
    enum reading reading;
    struct error failure;
};

static void zero(struct series *series)
{
    const struct quantity mean = {.statistic = STATISTIC_MEAN};
    for (size_t i = 0; i < series->count; i++) {
        analysis_destroy(series->columns[i].analysis);
        series->columns[i].analysis = analysis_create(&mean, 1, series->discard);
    }
    series->zeroed_at = series->rows;
}

static void take(struct series *series, struct rows rows)
{
    if (!series->columns) {
        series->count = reader_column_count(series->reader);
        series->columns = allocate(series->count, sizeof *series->columns);
        for (size_t i = 0; i < series->count; i++)
            series->columns[i].history = history_create(0);
        zero(series);
    }
    for (size_t i = 0; i < series->count; i++) {
        analysis_add(series->columns[i].analysis, &rows.columns[i], rows.length);
        history_add(series->columns[i].history, rows.columns[i], rows.length);
    }
    series->rows += rows.length;
}

static bool only_counts(const struct history *history)
{
    struct excerpt excerpt;
    history_read(history, 0, 1, &excerpt);
    size_t rising = 1;
    while (rising < excerpt.count && excerpt.values[rising] > excerpt.values[rising - 1])
        rising++;
    return rising == excerpt.count;
}

static struct progress run(struct scene *scene, double seconds, double deadline,
                           struct error *error)
{
    (void)seconds;
    struct series *series = scene->self;
    if (scene->pace.paused || series->reading >= READING_ENDED)
        return (struct progress){.waiting = true, .watched = NO_DESCRIPTOR};
    const uint64_t before = series->rows;
    do {
        struct rows rows;
        series->reading = reader_read(series->reader, &rows, &series->failure);
        if (rows.length > 0)
            take(series, rows);
    } while (series->reading == READING_ROWS && clock_now() < deadline);
    scene->item_count = series->count;
    if (before < TELLING_ROWS && series->rows >= TELLING_ROWS && series->count > 1 &&
        scene->item == 0)
        scene->item = only_counts(series->columns[0].history);
    series_intact(scene, error);
    return (struct progress){
        .changed = series->rows > before || series->reading >= READING_ENDED,
        .busy = series->reading == READING_ROWS,
        .waiting = true,
        .watched =
            series->reading == READING_WAITING ? reader_descriptor(series->reader) : NO_DESCRIPTOR,
    };
}

static void estimate_column(const struct series *series, size_t column, struct estimate *estimate)
{
    analysis_estimate(series->columns[column].analysis, 0, estimate);
    estimate_compare(estimate, NAN);
}

static void add_rows(const struct scene *scene, struct table *table)
{
    const struct series *series = scene->self;
    const size_t first = scene->item / LISTED * LISTED;
    for (size_t i = first; i < LESSER(first + LISTED, series->count); i++) {
        struct estimate estimate;
        estimate_column(series, i, &estimate);
        table_add_row(
            table, (struct table_row){.label = text_of("%s", reader_column_name(series->reader, i)),
                                      .result = result_of("", &estimate),
                                      .colour = i == scene->item ? COLOUR_ACCENT : COLOUR_PLAIN,
                                      .item = i});
    }
}

static void draw(struct scene *scene, struct stage *stage, struct canvas canvas)
{
    const struct series *series = scene->self;
    if (stage->pictures_only)
        return;
    if (series->count == 0) {
        canvas_text_centred(
            canvas, canvas.area.height / 2, INK(COLOUR_FAINT),
            text_of("waiting for numbers from %s", reader_source(series->reader)).chars);
        return;
    }
    struct estimate estimate;
    estimate_column(series, scene->item, &estimate);
    const struct subject subject = {
        .name = reader_column_name(series->reader, scene->item),
        .step_name = "row",
        .tracks = {{.history = series->columns[scene->item].history,
                    .estimate = &estimate,
                    .zeroed_at = series->zeroed_at}},
        .track_count = 1,
        .transient = true,
    };
    struct dashboard dashboard = scene_dashboard(scene);
    dashboard.picture = (struct panel){.draw = draw_histogram, .context = &subject};
    dashboard.picture_size =
        (struct size){GREATER(canvas.area.width * 2 / 5, 34), canvas.area.height};
    dashboard_add(&dashboard, (struct panel){draw_trace, &subject, true});
    panels_add_views(&dashboard, &subject, scene->view, true);
    add_rows(scene, &dashboard.table);
    dashboard_draw(&dashboard, stage, canvas);
    table_free(&dashboard.table);
}

static bool act(struct scene *scene, enum action action, struct error *error)
{
    struct series *series = scene->self;
    if (action == ACTION_ZERO && series->reading >= READING_ENDED)
        return refuse(error, "the series has ended, so nothing would replace these averages");
    if (action == ACTION_ZERO)
        zero(series);
    else if (action == ACTION_VIEW)
        scene->view = panels_next_view(scene->view);
    return true;
}

static struct text status(const struct scene *scene)
{
    const struct series *series = scene->self;
    return text_of("%srow %s", series->reading == READING_ENDED ? "ended at " : "",
                   text_count(series->rows).chars);
}

static void destroy(void *self)
{
    struct series *series = self;
    for (size_t i = 0; i < series->count; i++) {
        analysis_destroy(series->columns[i].analysis);
        history_destroy(series->columns[i].history);
    }
    free(series->columns);
    free(series);
}

static const struct hint hints[] = {
    {ACTION_DOWN, "↑↓", "column"},
    {ACTION_PAUSE, "space", "pause"},
    {ACTION_ZERO, "z", "zero"},
    {ACTION_VIEW, "w", "next plot"},
    {ACTION_EXPORT, "e", "export"},
    {ACTION_FULL, "f", "full screen"},
    {0},
};

static const struct scene_type series_type = {
    .destroy = destroy, .draw = draw, .hints = hints, .run = run, .status = status, .act = act};

struct scene *series_scene(struct reader *reader, uint64_t discard)
{
    struct series *series = allocate(1, sizeof *series);
    *series = (struct series){.reader = reader, .discard = discard};
    return scene_create(&series_type, series);
}

bool series_intact(const struct scene *scene, struct error *error)
{
    const struct series *series = scene->self;
    if (series->reading == READING_FAILED)
        *error = series->failure;
    return series->reading != READING_FAILED;
}
