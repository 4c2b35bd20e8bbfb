/* The `fleet` key of the JSON report. */
#include "output/report/fleet.h"
#include "output/report/json.h"
#include "output/writer/json.h"

static void set_hosts(struct rdt_json *writer, json_t *object, const char *key,
                      const struct rdt_fleet_hosts *hosts)
{
	json_t *array = rdt_json_set(writer, object, key, json_array());

	rdt_vec_each(host, hosts)
		rdt_json_append(writer, array, rdt_json_string(writer, rdt_str_of((*host)->name)));
}

static void fill_suspect(struct rdt_json *writer, json_t *object, const struct rdt_fleet *fleet,
                         const struct rdt_fleet_suspect *suspect)
{
	rdt_json_text(writer, object, "host", suspect->host ? suspect->host->name : NULL);
	rdt_json_text(writer, object, "address", suspect->address);
	rdt_json_text(writer, object, "confidence", rdt_confidence_names[suspect->confidence]);
	rdt_json_text(writer, object, "reason", rdt_fleet_reason(writer->heap, fleet, suspect));
	if (suspect->fault)
		rdt_json_fingerprint(writer, object, "fault", suspect->fault->fingerprint);
	else
		rdt_json_text(writer, object, "fault", NULL);
	set_hosts(writer, object, "witnesses", &suspect->witnesses);
	rdt_json_number(writer, object, "lead_us", suspect->lead_us);
}

static void fill_group(struct rdt_json *writer, json_t *object, const struct rdt_fleet *fleet,
                       const struct rdt_fleet_group *group)
{
	const struct rdt_fleet_burst *burst = &group->together;

	rdt_json_fingerprint(writer, object, "fingerprint", group->example->fingerprint);
	rdt_json_text(writer, object, "rule", group->example->rule);
	rdt_json_text(writer, object, "severity", rdt_severity_names[group->severity]);
	rdt_json_text(writer, object, "title", group->example->title);
	rdt_json_set(writer, object, "is_cause", json_boolean(rdt_is_cause(group->example)));
	rdt_json_number(writer, object, "count", (int64_t)group->count);
	set_hosts(writer, object, "hosts", &group->hosts);
	rdt_json_text(writer, object, "hostlist", rdt_fleet_ranges(writer->heap, &group->hosts));
	object = rdt_json_set(writer, object, "together",
	                      burst->hosts.count ? json_object() : json_null());
	if (!burst->hosts.count)
		return;
	set_hosts(writer, object, "hosts", &burst->hosts);
	rdt_json_text(writer, object, "began",
	              rdt_fleet_time(writer->heap, fleet, burst->first_us));
	rdt_json_number(writer, object, "span_us", burst->last_us - burst->first_us);
}

void rdt_json_fleet(struct rdt_json *writer, const struct rdt_fleet *fleet)
{
	json_t *object = rdt_json_set(writer, writer->root, "fleet", json_object());

	set_hosts(writer, object, "hosts", &fleet->hosts);
	set_hosts(writer, object, "missing", &fleet->missing);
	set_hosts(writer, object, "faulty", &fleet->faulty);
	set_hosts(writer, object, "undated", &fleet->undated);
	json_t *array = rdt_json_set(writer, object, "suspects", json_array());

	rdt_vec_each(suspect, &fleet->suspects)
		fill_suspect(writer, rdt_json_append(writer, array, json_object()), fleet, suspect);
	array = rdt_json_set(writer, object, "groups", json_array());
	rdt_vec_each(group, &fleet->groups)
		fill_group(writer, rdt_json_append(writer, array, json_object()), fleet, group);
}
