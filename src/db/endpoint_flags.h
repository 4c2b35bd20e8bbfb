/* The column t_endpoints.flags, as the `endpoints` view reads it. Saved files hold these. */
#ifndef RDT_DB_ENDPOINT_FLAGS_H
#define RDT_DB_ENDPOINT_FLAGS_H

#define RDT_END_STATE 7 /* a mask for one of the six below */
#define RDT_END_IS_RESOLVING 0
#define RDT_END_IS_CONNECTING 1
#define RDT_END_IS_ESTABLISHED 2
#define RDT_END_IS_CLOSING 3
#define RDT_END_IS_CLOSED 4
#define RDT_END_IS_FAILED 5

#define RDT_END_PASSIVE 8
#define RDT_END_WAS_ESTABLISHED 16
#define RDT_END_DISCONNECTED 32
#define RDT_END_FROM_START 64 /* its first line is the start of its connect */

#define RDT_END_QUOTE(number) #number
/* Pieces of SQL. `flags` is the column's name, as a string. */
#define RDT_END_SQL(number) RDT_END_QUOTE(number)
#define RDT_END_HAS(flags, bit) "(" flags " & " RDT_END_SQL(bit) " > 0)"
#define RDT_END_IN(flags, state)                                                                   \
	"(" flags " & " RDT_END_SQL(RDT_END_STATE) " = " RDT_END_SQL(state) ")"

#endif
