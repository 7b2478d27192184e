scenarios:
  one: y = w*x; L = (y - t)^2 / 2; w = 2; x = 3; t = 10
  nudged: {like: one, set: {w: 2.1}}
  nudge: L = (w*x - t)^2 / 2; L_new = ((w + h)*x - t)^2 / 2; slope = (L_new - L) / h; w = 2; x = 3; t = 10; h = 0.1
  finer: {like: nudge, set: {h: 0.01}}
  finest: {like: nudge, set: {h: 0.001}}
  beyond: {like: one, set: {w: 5}}
screens:
  output:
    show: [lines: [y], values: [w, x]]
    ask: y
    slips: {added: "{w} + {x}"}
  loss:
    show: [lines: [L], values: [y, t]]
    ask: L
    slips: {whole: "({y} - {t})^2", unsquared: "({y} - {t}) / 2"}
  predict:
    show: [lines: [y, L], values: [w, x, y, t, L]]
    choose: {moves: [L, "nudged:L"]}
    reveal: [compare: {of: [one, nudged], columns: [w, y, L]}]
  nudge:
    scenario: nudge
    show: [values: [h, L, L_new]]
    ask: slope
    slips: {undivided: "{L_new} - {L}"}
  limit:
    scenario: one
    show: [values: [x, y, t], compare: {of: [nudge, finer, finest], columns: [h, slope]}]
    ask: grad(w)
    slips: {row: "{finest:slope}"}
  other_side:
    scenario: beyond
    show: [lines: [y, L], values: [w, x, y, t]]
    choose: {sign: grad(w)}
  yours:
    show: [lines: [y, L], values: [w, x, y, t]]
    ask: grad(w)
