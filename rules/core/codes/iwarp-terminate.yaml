# The Terminate message of iWARP: RFC 5040 and 6581, as in drivers/infiniband/sw/siw/iwarp.h.
format: 1

codes:
  iwarp-layer:
    about: The protocol layer that found the error.
    values: {0: RDMAP, 1: DDP, 2: MPA}
  iwarp-type:
    about: The class of error, as layer << 4 | type.
    values:
      0x00: local catastrophic error
      0x01: remote protection error
      0x02: remote operation error
      0x10: local catastrophic error
      0x11: tagged buffer error
      0x12: untagged buffer error
      0x20: framing error
  iwarp-terminate:
    about: The error, as layer << 12 | type << 8 | code.
    values:
      0x0000: [local catastrophic error, the sender of the Terminate failed by itself]
      0x0100: [invalid STag, a read named a key that is unknown or no longer valid]
      0x0101: [bounds violation, a read reached outside its memory region]
      0x0102: [access rights violation, the memory region does not allow that access]
      0x0103: [STag of another stream, the key belongs to another protection domain]
      0x0104: [offset wrap, address plus length overflowed]
      0x0109: [STag cannot be invalidated, a send asked to invalidate a key that does not allow it]
      0x01ff: [unspecified protection error, the peer gave no detail]
      0x0205: [invalid RDMAP version, the two ends speak different versions]
      0x0206: [unexpected opcode, the operation is unknown or out of place]
      0x0207: [catastrophic error on the stream, the peer cannot go on with this connection]
      0x0208: [global catastrophic error, the peer's whole device failed]
      0x0209: [STag cannot be invalidated, a send asked to invalidate a key that does not allow it]
      0x02ff: [unspecified operation error, the peer gave no detail]
      0x1000: [local catastrophic error, the sender of the Terminate failed by itself]
      0x1100: [invalid STag, a write or read response named a key that is unknown or no longer valid]
      0x1101: [bounds violation, a write or read response reached outside its memory region]
      0x1102: [STag of another stream, the key belongs to another protection domain]
      0x1103: [offset wrap, address plus length overflowed]
      0x1104: [invalid DDP version, the two ends speak different versions]
      0x1201: [invalid queue number, a message named a queue that does not exist]
      0x1202: [no receive buffer, a send arrived with no receive posted for it]
      0x1203: [sequence number out of range, a message arrived out of order]
      0x1204: [invalid message offset, a segment did not follow on from the one before]
      0x1205: [message too long, a send was longer than the receive buffer]
      0x1206: [invalid DDP version, the two ends speak different versions]
      0x2001: [TCP stream lost, the connection was closed or reset]
      0x2002: [CRC error, a frame changed between its checksum and its arrival]
      0x2003: [marker mismatch, the markers and the length field disagree]
      0x2004: [invalid MPA request or reply, the opening exchange was malformed]
      0x2005: [local catastrophic error, the sender of the Terminate failed by itself]
      0x2006: [insufficient IRD, the peer cannot serve as many reads at once as were asked for]
      0x2007: [no matching RTR, the ends share no ready-to-receive option]
