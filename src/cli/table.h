/* The results of `ergodic run` for people, in 80 columns. What all combinations share is in a
 * heading. Each is then a row if there is one observable, and a small table if there are more. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "engine/scan.h"

struct run_table;

struct run_table *run_table_create(const struct setup *setup);
void run_table_destroy(struct run_table *table);

bool run_table_begin(struct run_table *table, struct error *error);
bool run_table_add(struct run_table *table, const struct outcome *outcome, struct error *error);
bool run_table_end(struct run_table *table, struct error *error);

#endif
