/* Gives `decode` the dumps in a file or a paste, read as `scan --map` reads them. */
#ifndef RDT_ANALYSIS_DECODE_DUMP_H
#define RDT_ANALYSIS_DECODE_DUMP_H

#include "output/inspect/decode/decode.h"
#include "rules/ruleset.h"

/* Each value is NAME=NUMBER or a dump. Raises if a dump has no register of the map. */
struct rdt_decodings rdt_decode_map_values(const struct rdt_decoder *decoder,
                                           const struct rdt_ruleset *rules,
                                           const struct rdt_register_map *map,
                                           const struct rdt_names *values);

#endif
