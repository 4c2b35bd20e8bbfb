# Codes of ConnectX-4 and later: include/linux/mlx5/{device,cq,mlx5_ifc}.h and core/health.c.
# The vendor syndrome of a completion and the 32-bit syndrome of a command have no public table.
format: 1

codes:
  mlx5-cqe:
    about: An mlx5 error completion, as the four rows of its dump or the last alone.
    length: 64
    fields:
      syndrome: {bytes: 55, codes: mlx5-syndrome, when: &failed {type: [0xd, 0xe]}}
      vendor: {bytes: 54, about: the vendor syndrome has no public meaning, when: *failed}
      QP: {bytes: [57, 59], about: the queue pair's number}
      opcode: {bytes: 56, codes: mlx5-opcode, when: {type: [0x0, 0xd]}}
      WQE: {bytes: [60, 61], about: the work request's counter}
      type: {bytes: 63, bits: [7, 4], codes: mlx5-cqe-type}

  mlx5-cqe-type:
    about: What an mlx5 completion reports, in the high half of byte 63.
    values:
      0x0: [requester, a send request succeeded; this is no error completion]
      0x1: [responder write with immediate, this is no error completion]
      0x2: [responder send, this is no error completion]
      0x3: [responder send with immediate, this is no error completion]
      0x4: [responder send with invalidate, this is no error completion]
      0x5: [resize, the completion queue was resized]
      0xc: [signature error, a data integrity check failed; the other fields lie elsewhere]
      0xd: [requester error, a request that this side sent failed]
      0xe: [responder error, a receive on this side failed]
      0xf: [invalid, the adapter has not written this entry]

  mlx5-syndrome:
    about: The syndrome of an mlx5 error completion, byte 55 of the CQE.
    values:
      0x01: [local length error, 'a message was longer than the receive buffer, or than the port allows']
      0x02: [local qp operation error, the work request is malformed or does not fit the queue pair]
      0x04: [local protection error, 'a local buffer is outside its memory region, its key or rights are wrong, or DMA to it failed']
      0x05: [flushed, the queue pair was already in error or closing]
      0x06: [memory bind error, 'a memory window bind, fast registration or invalidation failed']
      0x10: [bad response, the peer answered with an opcode that was not expected]
      0x11: [local access error, an incoming request hit memory that it may not use]
      0x12: [remote invalid request, 'the peer refused the request: too long for its buffer, or not enabled on its queue pair']
      0x13: [remote access error, 'the peer refused the key, address range or rights; often a region that was freed']
      0x14: [remote operation error, the peer could not complete the request; its log holds the cause]
      0x15: [transport retries exceeded, 'nothing was acknowledged: the peer or its queue pair is gone, or the fabric drops packets']
      0x16: [rnr retries exceeded, the peer is alive but posted no receive buffer in time]
      0x22: [remote aborted, the peer aborted the operation]

  mlx5-opcode:
    about: The opcode of an mlx5 send work request, byte 56 of a requester's error CQE.
    values:
      0x00: NOP
      0x01: SEND_INVAL
      0x08: RDMA_WRITE
      0x09: RDMA_WRITE_IMM
      0x0a: SEND
      0x0b: SEND_IMM
      0x0e: [LSO, a send that the adapter cuts into TCP segments]
      0x10: RDMA_READ
      0x11: [ATOMIC_CS, compare and swap]
      0x12: [ATOMIC_FA, fetch and add]
      0x14: ATOMIC_MASKED_CS
      0x15: ATOMIC_MASKED_FA
      0x18: [BIND_MW, a memory window bind]
      0x1f: CONFIG_CMD
      0x20: SET_PSV
      0x21: GET_PSV
      0x22: CHECK_PSV
      0x23: DUMP
      0x25: [UMR, a memory registration or invalidation]
      0x26: RGET_PSV
      0x27: RCHECK_PSV
      0x29: [ENHANCED_MPSW, a send of several Ethernet packets]
      0x2c: FLOW_TBL_ACCESS
      0x2d: ACCESS_ASO

  mlx5-command-status:
    about: The status of an mlx5 firmware command.
    values:
      0x00: [ok, the command succeeded]
      0x01: [internal error, the firmware failed while running the command]
      0x02: [bad operation, this firmware or function does not support the command]
      0x03: [bad parameter, a value is out of range or asks for a feature that is absent or turned off]
      0x04: [bad system state, the adapter is not in a state that allows the command]
      0x05: [bad resource, the command names an object that is reserved or does not exist]
      0x06: [resource busy, the object is in use]
      0x07: [not ready, the firmware cannot take the command yet]
      0x08: [limits exceeded, the request is beyond what the adapter or function is allowed]
      0x09: [bad resource state, the object is in the wrong state or others still depend on it]
      0x0a: [bad index, an index is outside its table]
      0x0f: [no resources, the adapter has run out of objects or of memory for them]
      0x10: [bad qp state, the queue pair is not in the state that the change starts from]
      0x30: [bad packet, a management packet was discarded]
      0x40: [bad size, the completion queue holds more entries than its new size]
      0x50: [bad input length, the command's input has the wrong size]
      0x51: [bad output length, the command's output has the wrong size]

  mlx5-health:
    about: The syndrome of an mlx5 health report.
    values:
      0x01: [firmware internal error, an assertion failed in the firmware]
      0x07: [irisc not responding, one of the adapter's own processors has stopped]
      0x08: [unrecoverable hardware error, the adapter found a fault in its hardware]
      0x09: [firmware CRC error, the firmware image is damaged]
      0x0a: [ICM fetch PCI error, the adapter could not read its tables in host memory]
      0x0b: [ICM page error, a page of the adapter's tables in host memory could not be used]
      0x0c: [async EQ buffer overrun, events came faster than the host took them]
      0x0d: [EQ error, an event queue is in error]
      0x0e: [invalid EQ referenced, an event was meant for a queue that does not exist]
      0x0f: [FFSER error, the hardware raised an internal error flag]
      0x10: [high temperature, the adapter is past its temperature limit]
      0x12: [ICM fetch PCI data poisoned, data read from host memory was marked as bad]
      0x13: trust lockdown error

  mlx5-sensor:
    about: The number in mlx5's "Fatal error N detected".
    values:
      1: [registers read all ones, the adapter does not answer on PCIe]
      2: [PCI channel offline, the PCIe error handler has cut the adapter off]
      3: [adapter disabled, the adapter's interface was turned off]
      4: [software reset, another function of the adapter is resetting it]
      5: [firmware asks for a reset, the firmware reported an error that needs a reset]
