scenarios:
  fork: p = 3*x; q = x^2; f = p*q; x = 2
  against: p = 4*x; q = x^2; f = p - q; x = 2
  twice: h = w*x; y = w*h; L = (y - t)^2 / 2; w = 3; x = 2; t = 13
screens:
  branch:
    show: [lines: [p, q, f], values: [x, p, q, f], picture: ""]
    ask: grad(p)
  one_way:
    show: [lines: [p, q, f], values: [x, grad(p), grad(q)]]
    ask: branch(p,x)
    slips: {other: "{branch(q,x)}"}
  other_way:
    show: [lines: [p, q, f], values: [x, grad(p), grad(q)]]
    ask: branch(q,x)
  join:
    show: [values: ["branch(p,x)", "branch(q,x)"]]
    choose: {idea: add, options: [multiply, larger, add, mean]}
    reveal: [work: [grad(x)], law: [f = 3x³, ∂f/∂x = 9x²]]
  against:
    scenario: against
    show: [lines: [p, q, f], values: [x]]
    choose: {sign: grad(x)}
    reveal: [work: ["branch(p,x)", "branch(q,x)", grad(x)]]
  twice:
    scenario: twice
    show: [lines: [h, y, L], values: [w, x, h, y, grad(y), grad(h)]]
    ask: grad(w)
    slips: {multiplied: "{branch(y,w)} * {branch(h,w)}"}
    skill: fork
