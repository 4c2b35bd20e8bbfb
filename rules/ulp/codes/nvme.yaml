# NVMe's numbers: include/linux/nvme.h and include/linux/nvme-rdma.h.
format: 1

codes:
  nvme-status:
    about: The status of an NVMe command, as its type times 256 plus its code.
    mask: 0x7ff  # drops the retry delay, More and Do Not Retry
    negative: errno
    fields:
      do-not-retry: {bits: 14, about: the same command would fail again}
      more: {bits: 13, about: the error log page says more}
      retry-delay: {bits: [12, 11], about: which of the controller's three retry delays applies}
    values:
      # Generic
      0x0: [success, the command completed]
      0x1: [invalid opcode, the controller does not support the command]
      0x2: [invalid field, the controller does not accept a value in the command]
      0x3: [command id conflict, the command id is already in use]
      0x4: [data transfer error, the command's data could not be moved]
      0x5: [power loss, the command was aborted because power is failing]
      0x6: [internal error, the controller or its backing device failed; see the target's log]
      0x7: [abort requested, the host cancelled the command; older kernels do so on a timeout or reset]
      0x8: [queue deleted, the command was aborted with its queue]
      0x9: [fused command failed, the other command of the fused pair failed]
      0xa: [fused command missing, the other command of the fused pair did not come]
      0xb: [invalid namespace, the namespace or its format does not exist on the controller]
      0xc: [command sequence error, 'the command came too early, such as before the controller was enabled']
      0xd: [invalid sgl segment, a data descriptor list is malformed]
      0xe: [invalid sgl count, the command has a wrong number of data descriptors]
      0xf: [invalid data sgl length, the data descriptors do not match the transfer length]
      0x10: [invalid metadata sgl length, the metadata descriptors do not match the transfer length]
      0x11: [invalid sgl type, the controller does not support the kind of data descriptor]
      0x12: [invalid use of cmb, the controller memory buffer was used in a way that it does not support]
      0x13: [invalid prp offset, a data pointer is not aligned]
      0x14: [atomic write unit exceeded, the write is too long to be atomic]
      0x15: [operation denied, the host lacks the right]
      0x16: [invalid sgl offset, in-capsule data lies outside the capsule]
      0x18: [host id inconsistent, host identifiers of both lengths are in use]
      0x19: [keep-alive expired, the controller heard no keep-alive in time]
      0x1a: [invalid keep-alive timeout, the controller does not accept the timeout]
      0x1b: [preempted, another host took the reservation and aborted the command]
      0x1c: [sanitize failed, the last sanitize failed and has not been repeated]
      0x1d: [sanitize in progress, the command must wait for a sanitize]
      0x1e: [invalid sgl granularity, a data block is not aligned as the controller needs]
      0x1f: [not supported for queue in cmb, the command cannot be used from the controller memory buffer]
      0x20: [namespace write protected, the namespace is read-only]
      0x21: [command interrupted, the command may be tried again]
      0x22: [transient transport error, the transport failed for a moment; the command may be tried again]
      0x24: [media not ready, the admin command needs media that is not ready yet]
      0x2c: [invalid io command set, the command set is not enabled]
      0x80: [lba out of range, the command reaches past the end of the namespace]
      0x81: [capacity exceeded, the namespace's backing store is full]
      0x82: [namespace not ready, the namespace cannot be used yet]
      0x83: [reservation conflict, another host holds a reservation]
      0x84: [format in progress, the namespace is being formatted]
      # Command-specific
      0x100: [invalid completion queue, the completion queue does not exist]
      0x101: [invalid queue id, the queue id is out of range or in use]
      0x102: [invalid queue size, the controller does not accept the queue size]
      0x103: [abort limit exceeded, too many aborts are outstanding]
      0x105: [async event limit exceeded, too many event requests are outstanding]
      0x106: [invalid firmware slot, the slot is missing or read-only]
      0x107: [invalid firmware image, the image was refused]
      0x108: [invalid interrupt vector, the vector is out of range]
      0x109: [invalid log page, the controller does not have the log page]
      0x10a: [invalid format, the controller does not support the block format]
      0x10b: [firmware needs conventional reset, the new firmware starts at the next conventional reset]
      0x10c: [invalid queue deletion, a submission queue still uses the completion queue]
      0x10d: [feature not saveable, the feature cannot be saved]
      0x10e: [feature not changeable, the feature cannot be changed]
      0x10f: [feature not per namespace, the feature holds for the whole controller]
      0x110: [firmware needs subsystem reset, the new firmware starts at the next subsystem reset]
      0x111: [firmware needs reset, the new firmware starts at the next controller reset]
      0x112: [firmware needs more time, starting the firmware now would take too long]
      0x113: [firmware activation prohibited, the controller will not start this firmware]
      0x114: [overlapping range, two ranges overlap]
      0x115: [insufficient capacity, there is no room for the namespace]
      0x116: [namespace id unavailable, no namespace id is free]
      0x118: [namespace already attached, the controller has the namespace already]
      0x119: [namespace is private, the namespace cannot be shared]
      0x11a: [namespace not attached, the controller does not have the namespace]
      0x11b: [thin provisioning not supported, the namespace must be fully allocated]
      0x11c: [invalid controller list, the list of controllers was refused]
      0x11d: [self-test in progress, a self-test is running already]
      0x11f: [invalid controller id, the controller does not exist]
      0x124: [invalid ana group, the ANA group does not exist]
      0x125: [ana attach failed, the namespace could not join its ANA group]
      # Fabrics commands. For reads and writes, see nvme-io-status.
      0x180: [incompatible format, the target does not support the Connect command's format]
      0x181: [controller busy, the target has no controller to spare or the queue is connected already]
      0x182: [invalid connect parameter, 'the target refused a value in Connect, most often the subsystem NQN']
      0x183: [restart discovery, the subsystem is not available here; run discovery again]
      0x184: [host not allowed, the host's NQN is not among those that the subsystem allows]
      0x190: [discovery restart, the discovery log changed while it was read]
      0x191: [authentication required, the target wants in-band authentication first]
      # Zoned namespaces
      0x1b8: [zone boundary error, the command crosses a zone's end]
      0x1b9: [zone full, the zone has no room]
      0x1ba: [zone read only, the zone cannot be written]
      0x1bb: [zone offline, the zone cannot be used]
      0x1bc: [invalid zone write, the write is not at the zone's write pointer]
      0x1bd: [too many active zones, the limit on active zones is reached]
      0x1be: [too many open zones, the limit on open zones is reached]
      0x1bf: [invalid zone transition, the zone cannot go to that state]
      # Media
      0x280: [write fault, the media could not be written]
      0x281: [unrecovered read error, the media could not be read]
      0x282: [guard check error, the data does not match its protection checksum]
      0x283: [application tag error, the protection information has the wrong application tag]
      0x284: [reference tag error, the protection information belongs to another block]
      0x285: [compare failure, the stored data differs from what was sent]
      0x286: [access denied, the namespace or range is locked]
      0x287: [unwritten block, the block was never written or has been deallocated]
      # Path
      0x300: [internal path error, this controller cannot reach the namespace; another may]
      0x301: [ana persistent loss, this path to the namespace is gone for good]
      0x302: [ana inaccessible, the namespace cannot be used through this path now]
      0x303: [ana transition, the path's state is changing]
      0x360: [controller path error, the controller found a fault in the path]
      0x370: [host path error, the host could not send the command because the connection is down]
      0x371: [host aborted command, the host cancelled the command after a timeout or a lost connection]

  nvme-io-status:
    about: The NVMe statuses that mean something else for an I/O command than for Connect.
    mask: 0x7ff
    values:
      0x180: [conflicting attributes, the command's attributes contradict each other]
      0x181: [invalid protection information, the protection settings do not fit the namespace or could not be checked]
      0x182: [read-only range, the command would write to blocks that are read-only]
      0x183: [size limit exceeded, the command is larger than the controller allows]

  nvme-cm-reject:
    about: Why an NVMe target refused an RDMA connection.
    values:
      1: [invalid length, the request's private data is missing or too short]
      2: [invalid record format, the target does not know the format of the request]
      3: [invalid queue id, the queue id is more than the target allows]
      4: [invalid host sq size, the host's send queue is larger than the target allows]
      5: [invalid host rq size, the host's receive queue size is not accepted]
      6: [no resources, the target could not allocate the queue]
      7: [invalid ird, the target does not accept the number of incoming RDMA Reads]
      8: [invalid ord, the target does not accept the number of outgoing RDMA Reads]
      9: [invalid controller id, the target has no such controller]
