/* One queue for all the experiments, with the short jobs last so that threads finish together. */
#include "base/memory.h"
#include "cli/progress.h"
#include "cli/study_experiments.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

struct job {
    struct experiment *experiment;
    size_t index;
    double work;
};

struct queue {
    struct job *jobs;
    size_t count;
    double work;

    pthread_mutex_t lock; /* over the rest */
    double work_done;
    struct progress progress;
    struct error error;
};

static void enqueue(struct queue *queue, struct experiment *experiment)
{
    for (size_t index = 0; index < experiment->rows * experiment->columns; index++) {
        const struct settings settings = grid_combination(&experiment->grid, index).settings;
        const double work = (double)experiment->steps * settings.model->step_nanoseconds(&settings);
        queue->jobs = make_room(queue->jobs, queue->count, sizeof *queue->jobs);
        queue->jobs[queue->count++] = (struct job){experiment, index, work};
        queue->work += work;
    }
}

static int longest_first(const void *a, const void *b)
{
    const struct job *first = a, *second = b;
    return (first->work < second->work) - (first->work > second->work);
}

static bool add_to_histogram(void *histogram, const double *const series[], size_t length,
                             struct error *error)
{
    (void)error;
    if (series[0])
        histogram_add(histogram, series[0], length);
    return true;
}

static bool run_in_detail(struct detail *detail, struct chain *chain, uint64_t steps,
                          struct error *error)
{
    *detail = (struct detail){chain, histogram_create(chain->observables[0].spacing), {.count = 0}};
    chain->listener = (struct listener){add_to_histogram, detail->histogram};
    for (uint64_t goal = FIRST_IN_HISTORY; chain->steps < steps; goal *= 2) {
        if (!chain_run(chain, LESSER(goal, steps), INFINITY, error))
            return false;
        struct estimate estimate;
        chain_estimate(chain, 0, &estimate);
        curve_add(&detail->history, (struct point){(double)chain->steps, estimate.value,
                                                   estimate.error, estimate.verdict != VERDICT_OK});
    }
    return true;
}

static bool run_one(struct experiment *experiment, size_t index, struct error *error)
{
    const struct combination combination = grid_combination(&experiment->grid, index);
    struct chain *chain =
        chain_create(&combination.settings, combination.seed, experiment->discard, error);
    if (!chain)
        return false;
    const bool ran = experiment->details ? run_in_detail(&experiment->details[index], chain,
                                                         experiment->steps, error)
                                         : chain_run(chain, experiment->steps, INFINITY, error);
    experiment->outcomes[index] = outcome_of(chain);
    if (!experiment->details)
        chain_destroy(chain);
    return ran;
}

static void do_job(void *shared, size_t index)
{
    struct queue *queue = shared;
    const struct job *job = &queue->jobs[index];
    struct error error;
    const bool ran = run_one(job->experiment, job->index, &error);
    pthread_mutex_lock(&queue->lock);
    if (!ran)
        queue->error = error;
    queue->work_done += job->work;
    progress_show(&queue->progress, queue->work_done / queue->work);
    pthread_mutex_unlock(&queue->lock);
}

bool study_simulate(struct study *study, int threads, struct error *error)
{
    struct queue queue = {.lock = PTHREAD_MUTEX_INITIALIZER, .progress = progress_start("study")};
    for (size_t name = 0; name < EXPERIMENT_COUNT; name++)
        for (size_t side = 0; side < PAIR; side++)
            enqueue(&queue, &study->experiments[name][side]);
    qsort(queue.jobs, queue.count, sizeof *queue.jobs, longest_first);
    run_in_parallel(do_job, &queue, queue.count, threads);
    progress_hide(&queue.progress);
    free(queue.jobs);
    *error = queue.error;
    return error->fault == FAULT_NONE;
}
