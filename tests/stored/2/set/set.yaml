# How 'bptutor check' marks this practice set.
format: 1
places: 4
marking:
  follows: 1
  deduction: 0.1
questions:
  - name: "out(H1)"
  - name: "out(H2)"
  - name: "out(O1)"
