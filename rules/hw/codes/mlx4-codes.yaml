# Codes of ConnectX to ConnectX-3 Pro: include/linux/mlx4/cmd.h and mlx4/cmd.c.
format: 1

codes:
  mlx4-command-status:
    about: The status of an mlx4 firmware command.
    values:
      0x00: ok
      0x01: internal error
      0x02: bad operation
      0x03: bad parameter
      0x04: bad system state
      0x05: bad resource
      0x06: resource busy
      0x08: limits exceeded
      0x09: bad resource state
      0x0a: bad index
      0x0b: firmware image corrupted
      0x0c: ICM mapping error
      0x10: bad qp state
      0x20: bad segment parameter
      0x21: region has windows bound
      0x22: no local attached memory
      0x30: bad packet
      0x40: bad size
      0x50: multi-function support required

  mlx4-command:
    about: The opcode of an mlx4 firmware command.
    values:
      0x01: SYS_EN
      0x02: SYS_DIS
      0x03: QUERY_DEV_CAP
      0x04: QUERY_FW
      0x05: QUERY_DDR
      0x06: QUERY_ADAPTER
      0x07: INIT_HCA
      0x08: CLOSE_HCA
      0x09: INIT_PORT
      0x0a: CLOSE_PORT
      0x0b: QUERY_HCA
      0x0c: SET_PORT
      0x0d: SW2HW_MPT
      0x0e: QUERY_MPT
      0x0f: HW2SW_MPT
      0x10: READ_MTT
      0x11: WRITE_MTT
      0x12: MAP_EQ
      0x13: SW2HW_EQ
      0x14: HW2SW_EQ
      0x15: QUERY_EQ
      0x16: SW2HW_CQ
      0x17: HW2SW_CQ
      0x18: QUERY_CQ
      0x19: RST2INIT_QP
      0x1a: INIT2RTR_QP
      0x1b: RTR2RTS_QP
      0x1c: RTS2RTS_QP
      0x1d: SQERR2RTS_QP
      0x1e: 2ERR_QP
      0x1f: RTS2SQD_QP
      0x20: SQD2RTS_QP
      0x21: 2RST_QP
      0x22: QUERY_QP
      0x23: CONF_SPECIAL_QP
      0x24: MAD_IFC
      0x25: READ_MCG
      0x26: WRITE_MCG
      0x27: MGID_HASH
      0x2a: QUERY_DEBUG_MSG
      0x2b: SET_DEBUG_MSG
      0x2c: MODIFY_CQ
      0x2d: INIT2INIT_QP
      0x2e: ACCESS_DDR
      0x2f: SYNC_TPT
      0x30: DIAG_RPRT
      0x31: NOP
      0x32: SUSPEND_QP
      0x33: UNSUSPEND_QP
      0x34: MOD_STAT_CFG
      0x35: SW2HW_SRQ
      0x36: HW2SW_SRQ
      0x37: QUERY_SRQ
      0x38: SQD2SQD_QP
      0x3a: CONFIG_DEV
      0x3b: ACCESS_REG
      0x40: ARM_SRQ
      0x43: QUERY_PORT
      0x47: SET_VLAN_FLTR
      0x48: SET_MCAST_FLTR
      0x49: DUMP_ETH_STATS
      0x4d: SENSE_PORT
      0x50: HW_HEALTH_CHECK
      0x52: SET_VEP
      0x56: QUERY_FUNC
      0x57: ARM_COMM_CHANNEL
      0x58: GEN_EQE
      0x59: GET_OP_REQ
      0x5a: SET_NODE
      0x5b: INFORM_FLR_DONE
      0x5c: VIRT_PORT_MAP
      0x61: UPDATE_QP
      0x64: FLOW_STEERING_IB_UC_QP_RANGE
      0x65: QP_FLOW_STEERING_ATTACH
      0x66: QP_FLOW_STEERING_DETACH
      0x68: CONGESTION_CTRL_OPCODE
      0x80: ALLOCATE_VPP
      0x81: SET_VPORT_QOS
      0x203: MAD_DEMUX
      0xf00: ALLOC_RES
      0xf01: FREE_RES
      0xf05: MCAST_ATTACH
      0xf06: UCAST_ATTACH
      0xf08: PROMISC
      0xf0a: QUERY_FUNC_CAP
      0xf0b: QP_ATTACH
      0xff6: RUN_FW
      0xff7: DISABLE_LAM
      0xff8: ENABLE_LAM
      0xff9: UNMAP_ICM
      0xffa: MAP_ICM
      0xffb: UNMAP_ICM_AUX
      0xffc: MAP_ICM_AUX
      0xffd: SET_ICM_SIZE
      0xffe: UNMAP_FA
      0xfff: MAP_FA
