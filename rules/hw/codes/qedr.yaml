# Codes of the FastLinQ adapters: include/linux/qed/roce_common.h.
format: 1

codes:
  qedr-event:
    about: The RoCE events that qedr logs, whose numbers differ from those of verbs.
    values:
      2: send queue drained
      3: SRQ limit reached
      6: invalid request
      8: access error
      9: catastrophic error
      10: CQ overflow
      11: SRQ empty
      13: XRC domain error
      14: invalid XRC header
      15: XRC SRQ catastrophic error
