/* A simulation's dashboard. */
#include "tui/scenes/simulation.h"

#include "base/memory.h"
#include "stats/diagnostics.h"

#include <math.h>

/* Two estimates this many joint errors apart, or with an R-hat above this, do not agree. */
static const double AGREEMENT_ERRORS = 3, AGREEMENT_R_HAT = 1.05;

struct cast {
    const struct simulation *simulation;
    struct sitter sitters[MAX_MEMBERS];
    size_t count;
    const struct observable *chosen;
};

static void draw_pictures(const void *context, struct stage *stage, struct canvas canvas)
{
    const struct cast *cast = context;
    const struct look *look = cast->simulation->look;
    for (size_t i = 0; i < cast->count; i++) {
        const int left = (int)(cast->count - i);
        const struct canvas share = look->side_by_side
                                        ? canvas_cut_left(&canvas, canvas.area.width / left)
                                        : canvas_cut_top(&canvas, canvas.area.height / left);
        stage_add_spot(stage, SPOT_PICTURE, i, share);
        look->draw(&cast->sitters[i], stage, share);
    }
}

static void draw_swing(const void *context, struct stage *stage, struct canvas canvas)
{
    const struct cast *cast = context;
    struct plot plot = swing_plot(cast->simulation->swing, cast->sitters, cast->chosen);
    stage_plot(stage, canvas, &plot);
}

static struct subject subject_of(const struct cast *cast, size_t index)
{
    const struct chain *first = cast->sitters[0].chain;
    const struct observable *observable = &first->observables[index];
    const struct ensemble *ensemble = cast->simulation->ensemble;
    struct subject subject = {
        .name = observable_label(observable),
        .step_name = first->settings.model->step_name(&first->settings),
        .marks = ensemble->marks,
        .mark_count = ensemble->mark_count,
        .transient = !first->settings.model->independent && !cast->simulation->swing,
    };
    if (observable->quantity.statistic != STATISTIC_MEAN)
        subject.source = observable_label(&first->observables[observable->quantity.source]);
    for (size_t i = 0; i < cast->count; i++) {
        const struct chain *chain = cast->sitters[i].chain;
        const int own =
            observable_find(chain->observables, chain->observable_count, observable->name);
        if (own != NO_OBSERVABLE)
            subject.tracks[subject.track_count++] = sitter_track(&cast->sitters[i], own);
    }
    return subject;
}

static void add_rows(const struct cast *cast, size_t count, struct table *table)
{
    for (size_t item = 0; item < count; item++) {
        const struct observable *observable = &cast->sitters[0].chain->observables[item];
        for (size_t i = 0; i < cast->count; i++) {
            const struct sitter *sitter = &cast->sitters[i];
            const struct estimate *estimate = member_estimate(sitter->member, observable->name);
            if (!estimate)
                continue;
            const bool alone = cast->count == 1;
            table_add_row(table, (struct table_row){
                                     .label = count == 1 && !alone
                                                  ? sitter->label
                                                  : text_of("%s", observable_label(observable)),
                                     .brief = observable->brief,
                                     .result = result_of(observable->name, estimate),
                                     .colour = !alone                  ? curve_colour(i)
                                               : item == table->chosen ? COLOUR_ACCENT
                                                                       : COLOUR_PLAIN,
                                     .marked = !alone,
                                     .item = item,
                                 });
        }
    }
}

static void add_agreement(const struct cast *cast, struct table *table)
{
    const struct lineup *lineup = &cast->simulation->ensemble->lineup;
    const struct estimate *first = member_estimate(cast->sitters[0].member, cast->chosen->name);
    const struct estimate *second = member_estimate(cast->sitters[1].member, cast->chosen->name);
    if (!second || cast->chosen->technique ||
        !lineup->settings.model->parameters[lineup->varied].technique)
        return;
    const double ratio =
        cast->chosen->quantity.statistic == STATISTIC_MEAN ? r_hat(first, second) : NAN;
    const double apart = fabs(first->value - second->value) / hypot(first->error, second->error);
    const bool settled = first->plateau != NO_PLATEAU && second->plateau != NO_PLATEAU;
    const bool differ = apart > AGREEMENT_ERRORS || ratio > AGREEMENT_R_HAT;
    const struct text lead = isnan(ratio) ? text_of("%s", "") : text_of("R-hat %.3f: ", ratio);
    table->first_note_vital = true;
    table_add_note(table, settled && !differ ? COLOUR_GOOD : COLOUR_CAUTION,
                   text_of("%s%s", lead.chars,
                           differ    ? "they do not agree yet"
                           : settled ? "they agree"
                                     : "too early to tell"));
}

void simulation_draw(struct scene *scene, struct stage *stage, struct canvas canvas)
{
    const struct simulation *simulation = scene->self;
    const struct look *look = simulation->look;
    if (!stage->pictures_only)
        ensemble_refresh(simulation->ensemble);
    struct cast cast = {.simulation = simulation, .count = simulation->ensemble->lineup.count};
    for (size_t i = 0; i < GREATER(cast.count, 1); i++)
        cast.sitters[i] = simulation_sitter(scene, i);
    cast.chosen = &cast.sitters[0].chain->observables[scene->item];

    struct dashboard dashboard = scene_dashboard(scene);
    dashboard.picture = (struct panel){.draw = draw_pictures, .context = &cast};
    dashboard.picture_size = look->picture_size(
        &simulation->ensemble->lineup, (struct size){canvas.area.width, canvas.area.height});

    /* The second trace is of the first usual observable that the first does not show. */
    const struct subject chosen = subject_of(&cast, scene->item);
    const bool shows_first = chosen.tracks[0].history == cast.sitters[0].member->histories[0];
    const struct subject other = subject_of(&cast, shows_first && look->traces > 1);
    if (simulation->swing)
        dashboard_add(&dashboard, (struct panel){draw_swing, &cast, true});
    else if (look->plot)
        dashboard_add(&dashboard, (struct panel){look->plot, cast.sitters, true});
    if (look->traces > 0)
        dashboard_add(&dashboard, (struct panel){draw_trace, &chosen, true});
    if (look->traces > 1)
        dashboard_add(&dashboard, (struct panel){draw_trace, &other, true});
    if (!simulation->swing)
        panels_add_views(&dashboard, &chosen, scene->view, look->traces > 0);

    add_rows(&cast, scene->item_count, &dashboard.table);
    if (simulation_comparing(scene))
        add_agreement(&cast, &dashboard.table);
    for (size_t i = 0; look->add_notes && i < cast.count; i++)
        look->add_notes(&cast.sitters[i], cast.chosen->name, &dashboard.table);
    dashboard_draw(&dashboard, stage, canvas);
    table_free(&dashboard.table);
}
