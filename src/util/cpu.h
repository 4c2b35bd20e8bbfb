/* Vector code, chosen at run time. RDT_AVX2 marks its functions, where they can be compiled. */
#ifndef RDT_UTIL_CPU_H
#define RDT_UTIL_CPU_H

#include <stdbool.h>

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>

#define RDT_AVX2 __attribute__((target("avx2,bmi,bmi2")))

static inline bool rdt_cpu_has_avx2(void)
{
	return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
	       __builtin_cpu_supports("bmi2");
}
#endif

#endif
