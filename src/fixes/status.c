#include "fixes/status.h"

#include "rules/match/regex.h"

static bool matches(struct rdt_heap *heap, const struct rdt_names *regexes, struct rdt_str text,
                    struct rdt_fields *fields)
{
	struct rdt_regex_runner *runner = rdt_regex_runner_new(heap);

	rdt_vec_each(regex, regexes)
		if (rdt_regex_match(rdt_regex_compile(runner, *regex), text, heap, fields) ==
		    RDT_REGEX_MATCH)
			return true;
	return false;
}

static void read_package(struct rdt_heap *heap, const struct rdt_fix_knowledge *knowledge,
                         struct rdt_str lines, struct rdt_kernel *kernel)
{
	struct rdt_release release = kernel->release;
	struct rdt_str line;

	while (kernel->origin == RDT_KERNEL_ABI && rdt_next_line(&lines, &line)) {
		struct rdt_fields fields = { 0 };

		if (!rdt_find(line, rdt_str_of(release.name)) ||
		    !matches(heap, &knowledge->packages, line, &fields))
			continue;
		struct rdt_str version = rdt_fields_get(&fields, "version").text;

		if (!rdt_take_release(&version, &release) ||
		    release.series != kernel->release.series)
			continue;
		release.name = rdt_format(heap, "%s (%.*s)", release.name,
		                          RDT_STR_ARG(rdt_fields_get(&fields, "version").text));
		*kernel = (struct rdt_kernel){ .origin = RDT_KERNEL_UPSTREAM, .release = release };
	}
}

struct rdt_kernel rdt_read_kernel(struct rdt_heap *heap, const struct rdt_fix_knowledge *knowledge,
                                  const char *name, struct rdt_str lines)
{
	struct rdt_kernel kernel = { .release.name = name };
	struct rdt_str whole = rdt_str_of(name), rest = whole;
	struct rdt_fields fields = { 0 };

	if (!rdt_take_release(&rest, &kernel.release))
		return kernel;
	kernel.origin = RDT_KERNEL_UPSTREAM;
	/* As scripts/setlocalversion marks it. */
	kernel.has_more = rdt_glob("*+", rest) || rdt_glob("*-g???????*", rest) ||
	                  rdt_find(rest, RDT_STR("-next-"));
	if (matches(heap, &knowledge->vendor_kernels, whole, &fields)) {
		kernel.origin = RDT_KERNEL_VENDOR;
	} else if (matches(heap, &knowledge->abi_kernels, whole, &fields)) {
		kernel = (struct rdt_kernel){ .origin = RDT_KERNEL_ABI, .release = kernel.release };
		read_package(heap, knowledge, lines, &kernel);
	}
	return kernel;
}

/* The last of them that the kernel contains, or NULL. */
static const struct rdt_release *contained(const struct rdt_kernel *kernel,
                                           const struct rdt_releases *releases)
{
	const struct rdt_release *last = NULL;

	rdt_vec_each(release, releases)
		if (rdt_release_contains(&kernel->release, release))
			last = release;
	return last;
}

static const struct rdt_release *on_branch(const struct rdt_kernel *kernel,
                                           const struct rdt_releases *releases)
{
	rdt_vec_each(release, releases)
		if (release->series == kernel->release.series)
			return release;
	return NULL;
}

static const struct rdt_release *in_mainline(const struct rdt_releases *releases)
{
	rdt_vec_each(release, releases)
		if (!release->update)
			return release;
	return NULL;
}

/* Whether commits after the kernel's release could be those of `next`. */
static bool may_lead_to(const struct rdt_kernel *kernel, const struct rdt_release *next)
{
	const struct rdt_release *own = &kernel->release;

	if (!kernel->has_more || !next)
		return false;
	if (next->series == own->series)
		return next->update <= own->update + 1;
	return !own->update && rdt_release_distance(own, next) <= 1;
}

static struct rdt_fix_verdict unknown(const char *why)
{
	return (struct rdt_fix_verdict){ RDT_FIX_UNKNOWN, false, why };
}

/* Why the kernel may have a fix that is in none of the releases that it contains; or NULL. */
static const char *find_doubt(struct rdt_heap *heap, const struct rdt_kernel *kernel,
                              const struct rdt_fix_range *range)
{
	const char *name = kernel->release.name;
	const struct rdt_release *own = on_branch(kernel, &range->fixed);
	const struct rdt_release *mainline = in_mainline(&range->fixed);
	bool is_stable = kernel->release.update || kernel->origin == RDT_KERNEL_ABI;

	if (kernel->origin == RDT_KERNEL_ABI && own)
		return rdt_format(heap,
		                  "The name %s does not say whether it is based on %s or later.",
		                  name, own->name);
	if (may_lead_to(kernel, own ? own : mainline) || (kernel->has_more && !own && !mainline))
		return rdt_format(heap, "%s was built between two releases.", name);
	if (own || range->covers_kernel || (mainline && !is_stable))
		return NULL;
	if (!range->fixed.count)
		return "No release is known to have it.";
	return rdt_format(heap, "Nothing given shows whether it was backported to %s.", name);
}

static struct rdt_fix_verdict judge_unfixed(struct rdt_heap *heap, const struct rdt_kernel *kernel,
                                            const struct rdt_fix_range *range)
{
	const char *name = kernel->release.name;
	const struct rdt_release *broken = contained(kernel, &range->broken);
	const struct rdt_release *own = on_branch(kernel, &range->broken);
	const struct rdt_release *later = own ? own : in_mainline(&range->broken);
	const char *doubt = find_doubt(heap, kernel, range);

	if (!broken && range->knows_bug) {
		bool is_sure = (own || range->covers_kernel) && !may_lead_to(kernel, later) &&
		               !(own && kernel->origin == RDT_KERNEL_ABI);

		return (struct rdt_fix_verdict){
			RDT_FIX_UNKNOWN, is_sure,
			rdt_format(heap, "The commit that it fixes came %s%s, so %s %s.",
			           later ? "in " : "later or on another branch",
			           later ? later->name : "", name,
			           is_sure ? "probably has another bug" : "may not have that bug")
		};
	}
	if (doubt)
		return unknown(doubt);
	if (broken)
		return (struct rdt_fix_verdict){
			RDT_FIX_MISSING, false,
			rdt_format(heap, "The bug came in %s, and %s is from before the fix.",
			           broken->name, name)
		};
	return (struct rdt_fix_verdict){
		RDT_FIX_MISSING, false,
		rdt_format(heap, "%s is from before the fix; when the bug came is not known.", name)
	};
}

struct rdt_fix_verdict rdt_judge_fix(struct rdt_heap *heap, const struct rdt_kernel *kernel,
                                     const struct rdt_fix_range *range)
{
	const char *name = kernel->release.name;

	if (range->of_driver)
		return unknown("Its releases are the project's own, and not the kernel's.");
	if (kernel->origin == RDT_KERNEL_UNSEEN)
		return unknown("The log does not show its kernel's version.");
	if (kernel->origin == RDT_KERNEL_VENDOR)
		return unknown(rdt_format(
			heap, "%s has a vendor's drivers, so its version does not tell.", name));

	const struct rdt_release *fixed = contained(kernel, &range->fixed);
	const struct rdt_release *reverted = contained(kernel, &range->reverted);

	if (!fixed)
		return judge_unfixed(heap, kernel, range);
	if (reverted && rdt_compare_releases(reverted, fixed) >= 0)
		return unknown(rdt_format(heap, "It was reverted in %s.", reverted->name));
	return (struct rdt_fix_verdict){
		RDT_FIX_PRESENT, false,
		rdt_format(heap, "%s has had it since %s, so this may be another bug.", name,
		           fixed->name)
	};
}
