/* Looks up a key of a map, and adds it if it is new. */
#ifndef RDT_UTIL_MAP_ENTRY_H
#define RDT_UTIL_MAP_ENTRY_H

#include "util/map.h"

/* The key's value. That of a new key is `bytes` of zeros, on the map's heap. */
void *rdt_map_entry(struct rdt_map *map, struct rdt_str key, size_t bytes);
#define RDT_MAP_ENTRY(map, key, type) ((type *)rdt_map_entry((map), (key), sizeof(type)))
/* The map's one copy of the text, so that equal texts are one pointer. */
const char *rdt_map_intern(struct rdt_map *texts, struct rdt_str text);

#endif
