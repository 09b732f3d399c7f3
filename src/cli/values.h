/* Readers for the values of the options in the table. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include "cli/invocation.h"

typedef bool value_reader(struct invocation *invocation, const char *text, struct error *error);

value_reader read_seed, read_steps, read_discard, read_threads, read_observable, read_view;
value_reader read_speed, read_versus, read_swing, read_fps, read_glyphs;
value_reader read_format, read_series, read_plot, read_shard, read_column, read_order;

#endif
