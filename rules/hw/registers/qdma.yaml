# The error registers of AMD (Xilinx) QDMA, under the names that libqdma prints.
# `qdma` has only what every variant shares, and serves when the log names none.
format: 1

registers:
  qdma:
    about: QDMA; the bits that all of its variants share.
    varies: ['*_DBG*', '*_DEBUG*', 'C2H_STAT_*', '*_PERF_MON*', '*_COMPLETED*', '*_DESC_CMPL*', '*_CMPL_DESC*',
             '*_ERR_LOG*', '*_ERR_INFO', '*_FIRST_ERR_QID', '*IND_CTXT_*', '*PIDX*', '*CIDX*', '*Addr*', '*Credit',
             '*Credits*', '*/Color']
    registers:
      0xf4: RAM_SBE_STS_A
      0xfc: RAM_DBE_STS_A
      0x248:
        name: GLBL_ERR_STAT
        as: status
        fields:
          ERR_C2H_ST: {bits: 8, means: the C2H stream engine reported an error, detail: [C2H_ERR_STAT, C2H_FATAL_ERR_STAT]}
          ERR_C2H_MM_1: {bits: 7, means: C2H memory-mapped engine 1 failed a transfer}
          ERR_C2H_MM_0: {bits: 6, means: C2H memory-mapped engine 0 failed a transfer}
          ERR_H2C_MM_1: {bits: 5, means: H2C memory-mapped engine 1 failed a transfer}
          ERR_H2C_MM_0: {bits: 4, means: H2C memory-mapped engine 0 failed a transfer}
          ERR_TRQ: {bits: 3, means: a register access failed, detail: GLBL_TRQ_ERR_STS}
          ERR_DSC: {bits: 2, means: the descriptor engine reported an error, detail: GLBL_DSC_ERR_STS}
          ERR_RAM_DBE: {bits: 1, means: &double an internal RAM had an uncorrectable double-bit error}
          ERR_RAM_SBE: {bits: 0, means: &single a single-bit error in an internal RAM was corrected, minor: true}
      0x254:
        name: GLBL_DSC_ERR_STS
        fields:
          SBE: {bits: 24, means: *single, minor: true}
          DBE: {bits: 23, means: *double}
          RQ_CANCEL: {bits: 22, means: a descriptor fetch was cancelled}
          DSC: {bits: 21, means: the driver wrote an invalid producer index (PIDX)}
          DMA: {bits: 20, means: DMA engine error}
          FLR_CANCEL: {bits: 19, means: a function-level reset cancelled a descriptor fetch}
          DAT_POISON: {bits: 16, means: fetched descriptor data was poisoned}
          TIMEOUT: {bits: 9, means: a descriptor fetch timed out on PCIe}
        reserved: {RSVD_2: [18, 17]}
      0x25c:
        name: GLBL_DSC_ERR_LOG0
        valid: &logged [GLBL_DSC_ERR_LOG0_VALID, GLBL_DSC_ERR_STS]
        fields: {VALID: 31}
      0x260:
        name: GLBL_DSC_ERR_LOG1
        valid: *logged
        fields:
          SUB_TYPE: {bits: [8, 5], unconfirmed: true}
          ERR_TYPE: {bits: [4, 0], about: "the logged error's bit in GLBL_DSC_ERR_STS", unconfirmed: true}
      0x264: GLBL_TRQ_ERR_STS
      0x26c: {name: GLBL_TRQ_ERR_LOG, valid: GLBL_TRQ_ERR_STS}
      0x270:
        name: GLBL_DSC_DBG_DAT0
        prefix: GLBL_DSC_DAT0_
        fields:
          CTXT_ARB_DIR: 29
          CTXT_ARB_QID: [28, 17]
          CTXT_ARB_REQ: [16, 12]
          IRQ_FIFO_FL: 11
          TMSTALL: 10
          RRQ_STALL: [9, 8]
          RCP_FIFO_SPC_STALL: [7, 6]
          RRQ_FIFO_SPC_STALL: [5, 4]
          FAB_MRKR_RSP_STALL: [3, 2]
          DSC_OUT_STALL: [1, 0]
        reserved: {RSVD_1: [31, 30]}
      0x274:
        name: GLBL_DSC_DBG_DAT1
        prefix: GLBL_DSC_DAT1_
        fields:
          EVT_SPC_C2H: [27, 22]
          EVT_SP_H2C: [21, 16]
          DSC_SPC_C2H: [15, 8]
          DSC_SPC_H2C: [7, 0]
        reserved: {RSVD_1: [31, 28]}
      0xaf0:
        name: C2H_ERR_STAT
        fields:
          WRB_PRTY_ERR: {bits: 15, means: a completion had a parity error}
          WRB_CIDX_ERR: {bits: 14, means: the driver wrote a bad completion ring index (CIDX)}
          WRB_QFULL_ERR: {bits: 13, means: a completion ring was full}
          WRB_INV_Q_ERR: {bits: 12, means: a completion was sent to a queue that is not valid}
          PORT_ID_CTXT_MISMATCH: {bits: 10, means: &port "a port id differs from the queue's"}
          ERR_DESC_CNT: {bits: 9, means: a C2H packet needed too many descriptors}
          MSI_INT_FAIL: {bits: 7, means: an interrupt could not be sent}
          ENG_WPL_DATA_PAR_ERR: {bits: 6, means: &parity C2H data had a parity error}
          DESC_RSP_ERR: {bits: 4, means: a C2H descriptor came back with an error}
          QID_MISMATCH: {bits: 3, means: &qid the queue id changed within a C2H packet}
          LEN_MISMATCH: {bits: 1, means: &length "a C2H packet's length differs from the one declared"}
          MTY_MISMATCH: {bits: 0, means: &mty a C2H packet had empty bytes before its last beat}
      0xaf8:
        name: C2H_FATAL_ERR_STAT
        fields:
          WPL_DATA_PAR_ERR: {bits: 18, means: *parity}
          PLD_FIFO_RAM_RDBE: {bits: 17, means: *double}
          QID_FIFO_RAM_RDBE: {bits: 16, means: *double}
          WRB_COAL_DATA_RAM_RDBE: {bits: 14, means: *double}
          INT_CTXT_RAM_RDBE: {bits: 12, means: *double}
          DESC_REQ_FIFO_RAM_RDBE: {bits: 11, means: *double}
          PFCH_CTXT_RAM_RDBE: {bits: 10, means: *double}
          WRB_CTXT_RAM_RDBE: {bits: 9, means: *double}
          PFCH_LL_RAM_RDBE: {bits: 8, means: *double}
          TIMER_FIFO_RAM_RDBE: {bits: [7, 4], means: *double}
          QID_MISMATCH: {bits: 3, means: *qid}
          LEN_MISMATCH: {bits: 1, means: *length}
          MTY_MISMATCH: {bits: 0, means: *mty}
      0xb30:
        name: C2H_FIRST_ERR_QID
        valid: C2H_ERR_STAT
        fields:
          QID: {bits: [11, 0], as: queue}
      0xe00:
        name: H2C_ERR_STAT
        fields:
          NO_DMA_DS: {bits: 2, means: an H2C no-DMA descriptor was not a whole packet}
          SDI_MRKR_REQ_MOP_ERR: {bits: 1, means: a status or marker was requested in the middle of an H2C packet}
          ZERO_LEN_DS: {bits: 0, means: an H2C descriptor had zero length}
      0xe08:
        name: H2C_FIRST_ERR_QID
        valid: H2C_ERR_STAT
        fields:
          ERR_TYPE: [19, 16]
          QID: {bits: [11, 0], as: queue}
      # The driver reports bit 0 of these two as an error, but it means that the engine runs.
      0x1040: {name: C2H_MM_STATUS, fields: {RUN: 0}}
      0x1240: {name: H2C_MM_STATUS, fields: {RUN: 0}}
      0x1058: {name: C2H_MM_ERR_CODE, prefix: C2H_MM_ERR_, fields: {CODE: [4, 0]}}
      0x1258: {name: H2C_MM_ERR_CODE, prefix: H2C_MM_ERR_, fields: {CODE: [4, 0]}}
      0x105c: C2H_MM_ERR_INFO
      0x125c: H2C_MM_ERR_INFO
      # Queue contexts have labels and no addresses.
      SW Context/PIDX: {as: pidx}
      SW Context/Queue Enable: {as: enabled}
      SW Context/Error:
        prefix: SW_CTXT_ERR_
        fields:
          DMA: {bits: 1, means: the queue had a DMA error}
          DSC: {bits: 0, means: the queue had a descriptor error}
      HW Context/CIDX: {as: cidx}

  qdma-old:
    extends: qdma
    about: What the first soft IP and CPM4 share.
    registers:
      0x248:
        fields:
          ERR_H2C_ST: {bits: 11, means: &h2c the H2C stream engine reported an error, detail: H2C_ERR_STAT}
      0x254:
        fields:
          FLR: {bits: 5, means: &flr a function-level reset hit a descriptor fetch}
          TAG: {bits: 4, means: &tag a descriptor fetch completed with an unexpected tag}
          ADDR: {bits: 3, means: &addr a descriptor fetch completed with the wrong address}
          PARAM: {bits: 2, means: &param a descriptor fetch completed with the wrong parameters}
          UR_CA: {bits: 1, means: &refused the host refused a descriptor fetch (unsupported request or completer abort)}
          POISON: {bits: 0, means: &poison a descriptor fetch completed as poisoned}
        reserved: {RSVD_1: [31, 25]}
      0x264:
        fields:
          TCP_TIMEOUT: {bits: 3, means: &timeout a register access timed out}
          VF_ACCESS_ERR: {bits: 2, means: &vf a virtual function accessed a register that it may not}
          QID_RANGE: {bits: 1, means: &range a function accessed a queue outside its range}
          UNMAPPED: {bits: 0, means: &unmapped an unmapped register was accessed}
        reserved: {RSVD_1: [31, 4]}
      0xaf0:
        fields:
          PORT_ID_BYP_IN_MISMATCH: {bits: 11, means: *port}
      0xaf8:
        fields:
          TUSER_FIFO_RAM_RDBE: {bits: 15, means: *double}
          INT_QID2VEC_RAM_RDBE: {bits: 13, means: *double}

  # Its driver defines no fields for the log registers, so a descriptor error names no queue.
  qdma-soft:
    extends: qdma-old
    about: QDMA soft IP, before EQDMA.
    registers:
      0x27c: {name: GLBL_DSC_ERR_LOG2, valid: *logged}
      # The driver's mask of fatal errors leaves out bits 5 to 7 and 13, which CPM4 has.
      0xaf8:
        fields:
          INT_QID2VEC_RAM_RDBE: {bits: 13, means: *double, unconfirmed: true}
          TIMER_FIFO_RAM_RDBE_HIGH: {bits: [7, 5], means: *double, unconfirmed: true}
          TIMER_FIFO_RAM_RDBE: {bits: 4, means: *double}
      0xe00:
        fields:
          DBE: {bits: 4, means: *double}
          SBE: {bits: 3, means: *single, minor: true}

  qdma-cpm4:
    extends: qdma-old
    about: The hard IP in Versal CPM4.
    registers:
      0xf4:
        fields: &cpm4-rams
          PFCH_LL_RAM: 30
          WRB_CTXT_RAM: 29
          PFCH_CTXT_RAM: 28
          DESC_REQ_FIFO_RAM: 27
          INT_CTXT_RAM: 26
          INT_QID2VEC_RAM: 25
          WRB_COAL_DATA_RAM: 24
          TUSER_FIFO_RAM: 23
          QID_FIFO_RAM: 22
          PLD_FIFO_RAM: 21
          TIMER_FIFO_RAM: 20
          PASID_CTXT_RAM: 19
          DSC_CPLD: 18
          DSC_CPLI: 17
          DSC_SW_CTXT: 16
          DSC_CRD_RCV: 15
          DSC_HW_CTXT: 14
          FUNC_MAP: 13
          C2H_WR_BRG_DAT: 12
          C2H_RD_BRG_DAT: 11
          H2C_WR_BRG_DAT: 10
          H2C_RD_BRG_DAT: 9
          MI_C2H0_DAT: 4
          MI_H2C0_DAT: 0
      0xfc: {fields: *cpm4-rams}
      0x248:
        fields:
          ERR_BDG: {bits: 10, means: &bridge the AXI bridge reported an error}
          IND_CTXT_CMD_ERR: {bits: 9, means: &context a command on a queue context failed}
        reserved: {RSVD_1: [31, 12]}
      0x25c:
        fields:
          QID: {bits: [28, 17], as: queue}
          SEL: {bits: 16, about: &direction "the direction: 0 H2C, 1 C2H", unconfirmed: true}
          CIDX: [15, 0]
        reserved: {RSVD_1: [30, 29]}
      0x260:
        reserved: {RSVD_1: [31, 9]}
      0x26c:
        fields: {TARGET: [27, 24], FUNC: [23, 16], ADDRESS: [15, 0]}
        reserved: {RSVD_1: [31, 28]}
      0xb30:
        fields: {ERR_STAT: [20, 16], CMD_WR: [15, 12]}
      0xe00:
        fields:
          SBE: {bits: 4, means: *single, minor: true}
          DBE: {bits: 3, means: *double}
      0x1058: &cpm4-mm-code
        fields: {CODE_VALID: 17, CODE_RDWR: 16}
      0x1258: *cpm4-mm-code
      0x105c:
        valid: [C2H_MM_ERR_CODE_VALID, GLBL_ERR_STAT_ERR_C2H_MM_0]
        fields: &cpm4-mm-info
          QID: {bits: [28, 17], as: queue}
          DIR: 16
          CIDX: [15, 0]
      0x125c:
        valid: [H2C_MM_ERR_CODE_VALID, GLBL_ERR_STAT_ERR_H2C_MM_0]
        fields: *cpm4-mm-info

  qdma-eqdma:
    extends: qdma
    about: EQDMA soft IP 4 or 5, whose layout CPM5 shares.
    registers:
      0xe4:
        name: RAM_SBE_STS_1_A
        fields: &more-rams
          PFCH_CTXT_CAM_RAM_1: 4
          PFCH_CTXT_CAM_RAM_0: 3
          TAG_EVEN_RAM: 2
          TAG_ODD_RAM: 1
          RC_RRQ_EVEN_RAM: 0
      0xec: {name: RAM_DBE_STS_1_A, fields: *more-rams}
      0xf4:
        fields: &rams
          RC_RRQ_ODD_RAM: 31
          PEND_FIFO_RAM: 30
          PFCH_LL_RAM: 29
          WRB_CTXT_RAM: 28
          PFCH_CTXT_RAM: 27
          DESC_REQ_FIFO_RAM: 26
          INT_CTXT_RAM: 25
          WRB_COAL_DATA_RAM: 24
          QID_FIFO_RAM: 23
          TIMER_FIFO_RAM: [22, 19]
          MI_TL_SLV_FIFO_RAM: 18
          DSC_CPLD: 17
          DSC_CPLI: 16
          DSC_SW_CTXT: 15
          DSC_CRD_RCV: 14
          DSC_HW_CTXT: 13
          FUNC_MAP: 12
          C2H_WR_BRG_DAT: 11
          C2H_RD_BRG_DAT: 10
          H2C_WR_BRG_DAT: 9
          H2C_RD_BRG_DAT: 8
          MI_C2H3_DAT: 7
          MI_C2H2_DAT: 6
          MI_C2H1_DAT: 5
          MI_C2H0_DAT: 4
          MI_H2C3_DAT: 3
          MI_H2C2_DAT: 2
          MI_H2C1_DAT: 1
          MI_H2C0_DAT: 0
      0xfc: {fields: *rams}
      0x248:
        fields:
          ERR_FAB: {bits: 17, means: the fabric interface reported an error}
          ERR_H2C_ST: {bits: 16, means: *h2c, detail: H2C_ERR_STAT}
          ERR_BDG: {bits: 15, means: *bridge}
          IND_CTXT_CMD_ERR: {bits: [14, 9], means: *context}
        reserved: {RSVD_1: [31, 18]}
      0x254:
        fields:
          PORT_ID: {bits: 25, means: *port}
          FLR: {bits: 8, means: *flr}
          TAG: {bits: 6, means: *tag}
          ADDR: {bits: 5, means: *addr}
          PARAM: {bits: 4, means: *param}
          BCNT: {bits: 3, means: a descriptor fetch completed with the wrong byte count}
          UR_CA: {bits: 2, means: *refused}
          POISON: {bits: 1, means: *poison}
        reserved: {RSVD_1: [31, 26]}
      0x25c:
        fields:
          SEL: {bits: 30, about: *direction, unconfirmed: true}
          QID: {bits: [12, 0], about: the hardware queue, as: queue}
        reserved: {RSVD_1: [29, 13]}
      0x260:
        fields: {CIDX: [27, 12]}
        reserved: {RSVD_1: [31, 28], RSVD_2: [11, 9]}
      0x264:
        fields:
          TCP_QSPC_TIMEOUT: {bits: 7, means: an access to queue space timed out}
          QID_RANGE: {bits: 5, means: *range}
          QSPC_UNMAPPED: {bits: 4, means: unmapped queue space was accessed}
          TCP_CSR_TIMEOUT: {bits: 3, means: *timeout}
          VF_ACCESS_ERR: {bits: 1, means: *vf}
          CSR_UNMAPPED: {bits: 0, means: *unmapped}
        reserved: {RSVD_1: [31, 8], RSVD_2: 6, RSVD_3: 2}
      0x26c:
        fields: {SRC: 31, TARGET: [30, 27], FUNC: [26, 17], ADDRESS: [16, 0]}
      0x27c:
        name: GLBL_DSC_ERR_LOG2
        valid: *logged
        fields: {OLD_PIDX: [31, 16], NEW_PIDX: [15, 0]}
      0xaf0:
        fields:
          WRB_PORT_ID_ERR: {bits: 20, means: *port}
          HDR_PAR_ERR: {bits: 19, means: a C2H header had a parity error}
          HDR_ECC_COR_ERR: {bits: 18, means: a single-bit error in a C2H header was corrected, minor: true}
          HDR_ECC_UNC_ERR: {bits: 17, means: &header a C2H header had an uncorrectable ECC error}
          AVL_RING_DSC_ERR: {bits: 16, means: a fetch from the available ring failed}
          SH_CMPT_DSC_ERR: {bits: 2, means: a shared completion queue had a descriptor error}
      0xaf8:
        fields:
          HDR_ECC_UNC_ERR: {bits: 20, means: *header}
          AVL_RING_FIFO_RAM_RDBE: {bits: 19, means: *double}
          CMPT_FIFO_RAM_RDBE: {bits: 15, means: *double}
      0xb30:
        fields:
          ERR_TYPE: [20, 16]
          QID: {bits: [12, 0], as: queue}
      0xe00:
        fields:
          PAR_ERR: {bits: 5, means: H2C data had a parity error}
          SBE: {bits: 4, means: *single, minor: true}
          DBE: {bits: 3, means: *double}
      0xe08:
        fields:
          QID: {bits: [12, 0], as: queue}
      0x1058: &mm-code
        fields: {CODE_CIDX: [27, 12], CODE_SUB_TYPE: [9, 5]}
      0x1258: *mm-code
      0x105c:
        valid: [C2H_MM_ERR_INFO_VALID, GLBL_ERR_STAT_ERR_C2H_MM_0]
        fields: &mm-info
          VALID: 31
          SEL: {bits: 30, about: *direction, unconfirmed: true}
          QID: {bits: [23, 0], as: queue}
      0x125c:
        valid: [H2C_MM_ERR_INFO_VALID, GLBL_ERR_STAT_ERR_H2C_MM_0]
        fields: *mm-info

  qdma-eqdma4: {extends: qdma-eqdma, about: EQDMA 4.0 soft IP.}
  qdma-eqdma5: {extends: qdma-eqdma, about: EQDMA 5.0 soft IP.}
  qdma-cpm5: {extends: qdma-eqdma, about: The hard IP in Versal CPM5.}
