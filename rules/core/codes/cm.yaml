# The connection manager's numbers: include/rdma/rdma_cm.h and include/rdma/ib_cm.h.
format: 1

codes:
  cm-event:
    about: RDMA connection manager events.
    values:
      0: [address resolved, the peer's address maps to a local RDMA device]
      1: [address error, 'no route, no ARP or neighbour reply, or no RDMA device on the interface']
      2: [route resolved, a path to the peer is known]
      3: [route error, 'no path record; on InfiniBand, look at the subnet manager and the partition']
      4: [connect request, a peer asks to connect]
      5: [connect response, the peer accepted and waits for this side to finish]
      6: [connect error, the handshake failed after it had begun]
      7: [unreachable, the peer did not answer the connection manager's messages]
      8: [rejected, the peer refused; the status is a reject reason or on iWARP an errno]
      9: [established, the connection is up]
      10: [disconnected, one side closed the connection; status -110 means that no reply came]
      11: [device removal, the local RDMA device is going away]
      12: [multicast join, a multicast group was joined]
      13: [multicast error, a multicast group could not be joined or was lost]
      14: [address change, 'the local address moved to another interface, as in a bonding failover']
      15: [timewait exit, the closed queue pair may be used again]

  cm-reject:
    about: Why an InfiniBand or RoCE peer rejected a connect.
    negative: errno  # iWARP
    values:
      1: [no qp, the peer has no queue pair to spare]
      2: [no eec, the peer has no end-to-end context to spare]
      3: [no resources, the peer is out of memory or adapter resources]
      4: [timeout, the peer gave up waiting for the next message of the handshake]
      5: [unsupported, the peer does not support the request]
      6: [invalid comm id, the peer no longer knows this connection]
      7: [invalid comm instance, the message does not fit the connection that it names]
      8: [invalid service id, nothing listens on that address and port]
      9: [invalid transport type, the peer does not offer this kind of queue pair]
      10: [stale connection, 'the peer still holds a connection to this queue pair, as after a reboot']
      11: [rdc does not exist, the reliable datagram channel is unknown]
      12: [invalid gid, 'the peer has no such GID; compare addresses, VLANs and RoCE versions']
      13: [invalid lid, the LID in the path is not the peer's]
      14: [invalid sl, the peer does not accept the service level]
      15: [invalid traffic class, the peer does not accept the traffic class]
      16: [invalid hop limit, the peer does not accept the hop limit]
      17: [invalid packet rate, the peer does not accept the rate]
      18: [invalid alternate gid, the peer has no such GID for the alternate path]
      19: [invalid alternate lid, the LID in the alternate path is not the peer's]
      20: [invalid alternate sl, the peer does not accept the alternate service level]
      21: [invalid alternate traffic class, the peer does not accept the alternate traffic class]
      22: [invalid alternate hop limit, the peer does not accept the alternate hop limit]
      23: [invalid alternate packet rate, the peer does not accept the alternate rate]
      24: [port and cm redirect, the peer asks for the request to go to another port and manager]
      25: [port redirect, the peer asks for the request to go to another port]
      26: [invalid mtu, the path MTU is more than the peer supports]
      27: [insufficient responder resources, more RDMA Reads in flight were asked for than the peer allows]
      28: [consumer defined, the driver or program on the peer refused; its log says why]
      29: [invalid rnr retry, the peer does not accept the RNR retry count]
      30: [duplicate local comm id, the peer already has a connection with this id]
      31: [invalid class version, the two connection managers speak different versions]
      32: [invalid flow label, the peer does not accept the flow label]
      33: [invalid alternate flow label, the peer does not accept the alternate flow label]
      35: [vendor option not supported, the peer does not support a vendor's connection option]
