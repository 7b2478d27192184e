# How 'bptutor check' marks this practice set.
format: 1
worksheets: xlsx
places: 4
total: 10
marking:
  follows: 1
  deduction: 0.1
questions:
  - {name: "out(H1)", points: 2}
  - {name: "out(H2)", points: 1}
  - {name: "out(O1)", points: 1}
students:
  - {name: "S1", id: "004100", variant: "v01", lang: "en"}
  - {name: "S2", id: "004101", variant: "v02", lang: "ar"}
  - {name: "S3", id: "004102", variant: "v03", lang: "fa"}
