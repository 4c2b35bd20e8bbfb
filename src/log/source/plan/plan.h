/*
 * In: the inputs of a command line, a folder or an archive.
 * Out: the order in which they are read, and the host that each stands for.
 * Uses: log/source, core, util.
 */
#ifndef RDT_LOG_SOURCE_PLAN_PLAN_H
#define RDT_LOG_SOURCE_PLAN_PLAN_H

#include "log/source/input.h"

/*
 * Keeps the order, except that the logs of one machine come together, and the rotations of one
 * file oldest first. A host is named by its file's stem, its folder or both: whichever first tells
 * the machines apart. An empty file that goes with another's machine is left out.
 */
void rdt_inputs_plan(struct rdt_heap *heap, struct rdt_inputs *inputs);

#endif
