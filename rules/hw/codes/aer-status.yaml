# Bits of the PCIe Advanced Error Reporting status registers: include/uapi/linux/pci_regs.h.
format: 1

codes:
  aer-correctable:
    about: A bit number in the correctable error status.
    values:
      0: [receiver error, the physical layer saw a bad symbol]
      6: [bad TLP, a packet failed its link CRC and was sent again]
      7: [bad DLLP, a link management packet failed its CRC]
      8: [replay rollover, one packet was sent again so often that the link retrained]
      12: [replay timeout, a packet was not acknowledged in time]
      13: [advisory non-fatal error, 'an uncorrectable error was left to the requester, as happens when probing']
      14: [corrected internal error, the device repaired an error inside itself]
      15: [header log overflow, more errors came than could be recorded]
  aer-uncorrectable:
    about: A bit number in the uncorrectable error status.
    values:
      4: [data link protocol error, an acknowledgement matched no packet]
      5: [surprise down, 'the link dropped without notice, as after a power loss or an FPGA reload']
      12: [poisoned TLP, data arrived marked as corrupt]
      13: [flow control protocol error, the link partner broke the credit rules]
      14: [completion timeout, a read got no answer]
      15: [completer abort, the target refused to carry out a request]
      16: [unexpected completion, an answer matched no request]
      17: [receiver overflow, the link partner sent more than its credits allow]
      18: [malformed TLP, 'a packet broke the format rules, often the maximum payload size']
      19: [ECRC error, a packet failed its end-to-end CRC]
      20: [unsupported request, 'a request went to an address that nothing claims, or is of a type not enabled']
      21: [ACS violation, access control blocked a peer-to-peer or mislabelled request]
      22: [internal error, the device failed inside itself]
      23: [multicast blocked, a multicast packet was blocked]
      24: [atomic operation blocked, a port does not forward atomic operations]
      25: [TLP prefix blocked, a port does not forward that prefix]
      26: [poisoned TLP blocked, a port refused to forward corrupt data]
