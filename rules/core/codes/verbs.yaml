# Completion statuses and asynchronous events: include/rdma/ib_verbs.h. libibverbs numbers them alike.
format: 1

codes:
  wc-status:
    about: The status of a work completion.
    spelled: wc-status-text
    values:
      0: [success, the work request completed]
      1: [local length error, 'a message was longer than the receive buffer, or than the port allows']
      2: [local qp operation error, the work request does not fit the queue pair's type or limits]
      3: [local eec operation error, the work request does not fit the end-to-end context]
      4: [local protection error, 'a local buffer is outside its memory region, or its key or rights are wrong']
      5: [flushed, the queue pair was already in error or closing; the cause is an earlier event]
      6: [memory bind error, 'a memory window bind, fast registration or invalidation failed']
      7: [bad response, the peer answered with an opcode that was not expected]
      8: [local access error, an incoming write with immediate data hit memory that it may not use]
      9: [remote invalid request, 'the peer refused the request: too long for its buffer, or not enabled on its queue pair']
      10: [remote access error, 'the peer refused the key, address range or rights; often a region that was freed']
      11: [remote operation error, the peer could not complete the request; its log holds the cause]
      12: [transport retries exceeded, 'nothing was acknowledged: the peer or its queue pair is gone, or the fabric drops packets']
      13: [rnr retries exceeded, the peer is alive but posted no receive buffer in time]
      14: [local rdd violation, the queue pair and end-to-end context are in different domains]
      15: [remote invalid rd request, the peer refused a reliable datagram request]
      16: [remote aborted, the peer aborted the operation]
      17: [invalid eec number, the end-to-end context is unknown]
      18: [invalid eec state, the end-to-end context is in the wrong state]
      19: [fatal error, the adapter has failed]
      20: [response timeout, a management request got no answer]
      21: [general error, an error with no status of its own; see the vendor's syndrome]

  async-event:
    about: Asynchronous events of an RDMA device.
    spelled: async-event-text
    values:
      0: [cq error, a completion queue overflowed or could not be written]
      1: [qp fatal error, a queue pair went into error in a way that no completion could report]
      2: [qp request error, the peer sent a request that is not valid on this queue pair]
      3: [qp access error, 'the peer used a key, address range or right that this side had not granted']
      4: [communication established, data arrived before the handshake's last message; harmless]
      5: [send queue drained, the send queue has emptied as asked]
      6: [path migrated, the connection moved to its alternate path]
      7: [path migration error, the connection could not move to its alternate path]
      8: [device fatal error, the adapter has failed and all its queues are lost]
      9: [port active, the port is up]
      10: [port error, the port's link went down]
      11: [lid change, the subnet manager gave the port another LID]
      12: [pkey change, the port's partition table changed]
      13: [sm change, another subnet manager took over]
      14: [srq error, a shared receive queue has failed]
      15: [srq limit reached, a shared receive queue is running low on buffers]
      16: [last wqe reached, a closing queue pair will take no more from its shared receive queue; harmless]
      17: [client reregister, the subnet manager asks for multicast groups and services to be registered again]
      18: [gid change, the port's addresses changed]
      19: [wq fatal error, a work queue went into error]
