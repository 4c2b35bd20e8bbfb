#ifndef RDT_UTIL_CLOCK_H
#define RDT_UTIL_CLOCK_H

#include <stdint.h>
#include <time.h>

#define RDT_SECOND_US INT64_C(1000000)
#define RDT_MINUTE_US (60 * RDT_SECOND_US)
#define RDT_HOUR_US (60 * RDT_MINUTE_US)
#define RDT_DAY_US (24 * RDT_HOUR_US)

static inline int64_t rdt_monotonic_us(void)
{
	struct timespec now = { 0 };

	(void)clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * RDT_SECOND_US + now.tv_nsec / 1000;
}

static inline int64_t rdt_earlier_us(int64_t a_us, int64_t b_us)
{
	return a_us < b_us ? a_us : b_us;
}

/* For poll(): `timeout_ms`, or the time until `due_us` if that is less. INT64_MAX is never. */
static inline int rdt_sooner_ms(int timeout_ms, int64_t due_us)
{
	if (due_us == INT64_MAX)
		return timeout_ms;
	int64_t now_us = rdt_monotonic_us();
	int64_t left_ms = due_us > now_us ? (due_us - now_us + 999) / 1000 : 0;

	if (timeout_ms >= 0 && timeout_ms < left_ms)
		return timeout_ms;
	return left_ms < INT32_MAX ? (int)left_ms : INT32_MAX;
}

#endif
