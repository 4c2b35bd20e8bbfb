# Codes of the Chelsio iWARP adapters.
format: 1

codes:
  cxgb4-status:
    about: Statuses of an iw_cxgb4 completion or asynchronous event.
    values:
      0x0: SUCCESS
      0x1: [STAG, 'a memory key is not valid']
      0x2: [PDID, 'a memory key belongs to another protection domain']
      0x3: QPID
      0x4: [ACCESS, 'the memory region does not allow that access']
      0x5: WRAP
      0x6: [BOUND, 'an access went outside its memory region']
      0x7: INVALIDATE_SHARED_MR
      0x8: INVALIDATE_MR_WITH_MW_BOUND
      0x9: ECC
      0xa: ECC_PSTAG
      0xb: PBL_ADDR_BOUND
      0xc: SWFLUSH
      0x10: [CRC, 'a frame had a bad MPA CRC']
      0x11: MARKER
      0x12: PDU_LEN_ERR
      0x13: [OUT_OF_RQE, 'a message came with no receive posted']
      0x14: DDP_VERSION
      0x15: RDMA_VERSION
      0x16: OPCODE
      0x17: DDP_QUEUE_NUM
      0x18: [MSN, 'a message came out of sequence or with no receive posted']
      0x19: TBIT
      0x1a: MO
      0x1b: MSN_GAP
      0x1c: MSN_RANGE
      0x1d: [IRD_OVERFLOW, 'the peer sent more RDMA reads than agreed']
      0x1e: RQE_ADDR_BOUND
      0x1f: INTERNAL_ERR
