#include "tui/stage.h"

#include "base/memory.h"

#include <stdlib.h>

void stage_free(struct stage *stage)
{
    for (size_t i = 0; i < stage->plot_count; i++)
        plot_free(&stage->plots[i]);
    free(stage->plots);
    free(stage->spots);
}

void stage_add_spot(struct stage *stage, enum spot_kind kind, size_t index, struct canvas canvas)
{
    if (stage->pictures_only)
        return;
    stage->spots = make_room(stage->spots, stage->spot_count, sizeof *stage->spots);
    stage->spots[stage->spot_count++] = (struct spot){kind, index, canvas.area};
}

struct spot stage_spot_at(const struct stage *stage, int x, int y)
{
    for (size_t i = stage->spot_count; i > 0; i--)
        if (rect_contains(stage->spots[i - 1].area, x, y))
            return stage->spots[i - 1];
    return (struct spot){.kind = SPOT_NONE};
}

struct frame stage_plot(struct stage *stage, struct canvas canvas, struct plot *plot)
{
    const struct frame frame = plot_draw(canvas, plot);
    if (stage->exporting) {
        stage->plots = make_room(stage->plots, stage->plot_count, sizeof *stage->plots);
        stage->plots[stage->plot_count++] = *plot;
    } else {
        plot_free(plot);
    }
    return frame;
}
