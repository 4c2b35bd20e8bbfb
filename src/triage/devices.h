/* Which PCI address each RDMA device and network interface of a boot is at. */
#ifndef RDT_TRIAGE_DEVICES_H
#define RDT_TRIAGE_DEVICES_H

#include "core/event.h"

/* Ties the event's `dev` and `netdev` to its `pci`. */
void rdt_devices_learn(const struct rdt_event *event);
/* The address of the event's `dev` or `netdev`, or null. Its scope has not ended. */
struct rdt_value rdt_devices_address(const struct rdt_event *event);

#endif
