/* What the unit suites share. Each test_*.c defines test_suite(); main() is in support.c. */
#ifndef RDT_TESTS_SUPPORT_H
#define RDT_TESTS_SUPPORT_H

#include "util/heap.h"
#include "util/str.h"

#include <check.h>

Suite *test_suite(void);

/* A fresh heap for each test of a case made by test_case(). A raise outside rdt_try() aborts. */
extern struct rdt_heap *test_heap;
TCase *test_case(Suite *suite, const char *name);

/* The next number of a seeded sequence, for property tests. */
uint64_t test_random(uint64_t *state);

/* A new folder, which goes with `test_heap`. It may hold only files. */
const char *test_folder(void);
struct rdt_str test_read_file(const char *path);
void test_write_file(const char *path, const char *mode, struct rdt_str text);

#define assert_str(got, want) ck_assert_str_eq(rdt_strdup(test_heap, (got)), (want))

#endif
