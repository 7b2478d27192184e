# English. To add a language, copy this file to its code (de.yaml) and translate the values.
# Keep each {placeholder}. In a right-to-left language keep digits out of the prose, and put a
# placeholder at the end of its sentence where that reads well: a terminal moves it to the next line.
language: English
direction: ltr

lesson:
  title: Backpropagation in a {shape} network
  source: "Source: {source}"
  givens: What is given
  rows:
    to_unit: Each row below holds the weights into one unit, and then its bias if it has one.
    from_unit: Each row below holds the weights out of one unit. Biases, if any, are in the last row.
  drawn: Weights that the scenario does not give are small random ones, from seed {seed}.
  stated: The exercise states these values, and they are used as they are.
  precision: >-
    Numbers are rounded only for printing: full precision is carried throughout. Where a line needs
    more digits to come out right on a calculator, it shows them.
  step: "{layer}: {topic}"
  of_update: "{section}, update {n}"
  of_example: "{section}, example {n}"
  of_batch: "{section}, whole batch"
  after: Did it help? The same input goes through the network again, now with the new weights.
  outcome: The loss before and after
  loss_fell: The loss went down. Training repeats this update, often thousands of times.
  ends:
    no_target: The scenario has no target, so the lesson ends after the forward pass.
    no_rate: The scenario has no learning rate, so the lesson ends after the gradients.
    too_little: That is all that can be worked out from what the exercise gives.

layer:
  hidden: Hidden layer
  numbered: Hidden layer {n}
  output: Output layer

section:
  forward: Forward pass
  error: Error
  output_deltas: Output deltas
  hidden_deltas: Hidden deltas
  gradients: Gradients
  weights: Weight changes
  biases: Bias changes
  after: Forward pass on the new weights

setting:
  rate: The learning rate is {value}.
  momentum: The momentum is {value}.
  decay: The weight decay is {value}.
  loss:
    half_squared: The loss is half the sum of the squared errors.
    squared: The loss is the sum of the squared errors, with no half.
    mean_squared: The loss is the mean of the squared errors.
    cross_entropy: The loss is the cross-entropy, with natural logarithms.
    binary_cross_entropy: The loss is the binary cross-entropy, with natural logarithms.
    absolute: The loss is the sum of the absolute errors.
    output: "There is no target: the output itself is differentiated, and stands in for the loss."
  delta:
    target_minus_output: δ has the sign of target minus output, so it points the way the loss falls.
    output_minus_target: δ has the sign of output minus target, so it points the way the loss rises.
  batch_combine:
    mean: The weights change once for each batch, by the mean of its examples' gradients.
    sum: The weights change once for each batch, by the sum of its examples' gradients.
  bias:
    learned: Each bias is added to its unit's sum, and learns like a weight.
    fixed: The biases stay as they are; only the weights learn.
    threshold: Each bias is a threshold. It is subtracted, and learns like a weight on an input of minus one.
    fixed_threshold: Each bias is a threshold. It is subtracted, and it stays as it is.
  hidden_deltas:
    old_weights: Hidden deltas use the weights as they were in the forward pass.
    updated_weights: >-
      Hidden deltas here use the weights that have just been updated, as some books do. That is not
      the true gradient, which uses the weights of the forward pass.
  weight_rows:
    to_unit: Each row of a weight matrix holds the weights into one unit.
    from_unit: Each row of a weight matrix holds the weights out of one unit.

topic:
  sum:
    title: weighted sum
    why: Each signal that reaches the unit is multiplied by its weight, and the products are added.
  net:
    title: net input
    why: >-
      Each unit j multiplies every signal from the units i before it by that connection's weight. The
      products and the bias, if there is one, make its net input.
  out:
    title: output
    why: The activation function turns the net input into the signal that the unit passes on.
  softmax:
    title: output
    why: Softmax turns the net inputs into probabilities, which are positive and add up to one.
  error:
    title: Error of each output
    why: The error is how far an output is from its target. A positive error means it is too low.
  share:
    title: Each output's share of the loss
    why: The loss turns each miss into a cost, so that misses in opposite directions cannot cancel.
  loss:
    title: Loss
    why: One number sums up how wrong the network is. Learning is the search for weights that lower it.
  batch_loss:
    title: Loss of the batch
    why: The losses of the batch's examples are combined into one.
  output_back:
    title: effect of the output on the loss
    why: "The chain rule starts at the end: how fast does the loss change as this output changes?"
  hidden_back:
    title: error sent back
    why: >-
      A hidden unit has no target, so it takes its share of the blame from the units k that it feeds.
      Each of their deltas comes back along the weight that joins them.
  slope:
    title: slope of the activation
    why: The slope says how much the output moves when the net input moves. A flat unit learns little.
  output_delta:
    title: δ
    why: >-
      A unit's δ measures how much its net input matters to the loss. It is the slope of the activation
      times the effect of the output on the loss.
  direct_delta:
    title: δ
    why: With a cross-entropy loss the activation's slope cancels out, and δ is just the error, up to its sign.
  hidden_delta:
    title: δ
    why: What came back is multiplied by the slope of the unit's own activation, as at the output.
  grad_w:
    title: gradient of each weight
    why: >-
      The gradient is how fast the loss rises as a weight grows. It comes from the δ at the weight's far
      end and the signal at its near end.
  grad_b:
    title: gradient of each bias
    why: A bias is a weight on a constant input, so its gradient comes from δ alone.
  batch_gradient:
    title: gradients of the batch
    why: Every example asks for its own change. Their gradients are combined before any weight moves.
  dw:
    title: change of each weight
    why: >-
      Each weight takes a small step that lowers the loss. The step grows with the learning rate η, with
      the δ of the unit it leads to, and with the signal it carried.
  new_w:
    title: new weights
    why: Each change is added to its weight, with its sign.
  db:
    title: change of each bias
    why: A bias is a weight on a constant input, so it changes by the same rule.
  new_b:
    title: new biases
    why: Each change is added to its bias, with its sign.

note:
  saturated: "The activation is almost flat here, so a saturated unit learns very slowly: {names}"
  dead_relu: "A dead ReLU: its slope is zero, so no error passes back through it from this example: {names}"
  zero_input: "A zero input freezes its weight, which played no part in the error: {names}"
  equal_weights: >-
    Hidden units with equal weights get equal changes, so they stay equal and do the work of one. This
    is why training starts from random weights: {names}
  out_of_reach: "The target lies outside what this activation can give, so the error can never reach zero: {names}"
  loss_rose: >-
    The loss went up. The step overshot, or momentum or weight decay pulled another way. Try a smaller
    learning rate.
  loss_same: The loss did not change.
  loss_stated: The first loss rests on stated values and the second on the weights, so they may not compare.

column:
  quantity: quantity
  working: working
  result: result
  before: before
  after: after
  name: name
  title: title
  network: network
  written: written
  exact: exact
  verdict: verdict
  because: because of
  student: student
  students: students
  score: score
  wrong: wrong
  missed: blank
  first: first mistake
  mistake: mistake
  mostly: mostly at
  skill: skill
  at_once: right at once
  type: type
  effect: to
  loss: loss
  accuracy: accuracy
  fold: fold
  example: example

verdict:
  correct: correct
  follows: follows
  wrong: wrong

check:
  blank: Write each value after its colon. Lines that you leave empty are not marked.
  no_mistake: No mistake was found.
  first: "The first mistake: {name}"
  next: "Another mistake: {name}"
  written: The sheet has {value}. On the sheet's own numbers the line is this.
  made_in: "It shows here first, but was made further up, in {name}."
  coarse: "It has too few digits to show that it is right. Decimal places to give: {n}"
  error_sign: Here the error is always the target minus the output, whichever sign δ has.
  new_name: "This name means the value before the update. The value after it is {name}."
  trivial: It rests on a wrong zero, which leaves nothing to work out, so it earns no credit.
  spoiled: "It spoiled these, which are rightly worked from it: {names}"
  spoiled_nothing: No other line follows from it.
  convention: "The sheet is consistent under another book's convention. To mark it that way, set {settings}."
  all: Every answer
  score: "Score: {score} ({correct} correct, {follows} follow, {wrong} wrong)"
  follows: A line that follows is rightly worked from an earlier mistake, and earns {credit}.
  missed: "Left blank or unreadable, and earning nothing: {n}"
  unreadable: "Not marked: {problem}"
  class: "Class report: {title}"
  mean: "Sheets: {n}. Mean score: {score}."
  commonest: The commonest mistakes
  ignored: "Columns that name no quantity, and were not marked: {columns}"
  other_variant: "These answers fit another variant, {variant}."
  about: "{student}: {remark}"
  more: A report written to a file, and the gradebook, hold each student's feedback.

cause:
  bias_left_out:
    name: bias left out
    why: The bias was left out of the net input.
  activation_skipped:
    name: activation skipped
    why: The net input was used as the output, without the activation function.
  slope_from_net:
    name: slope from net
    why: The slope's formula takes the unit's output. It was given the net input, or the output activated again.
  slope_left_out:
    name: slope left out
    why: The slope of the activation was left out of δ.
  updated_weights:
    name: updated weights
    why: The error was sent back through the new weights. It must go through those of the forward pass.
  transposed_weights:
    name: transposed weights
    why: The weight matrix was read the other way round, with rows for columns.
  one_path:
    name: one path only
    why: Only one path was followed back. A hidden unit collects the error from every unit that it feeds.
  rate_left_out:
    name: rate left out
    why: The change was not multiplied by the learning rate.
  momentum_left_out:
    name: momentum left out
    why: The momentum term, a share of the previous change, was left out.
  decay_left_out:
    name: decay left out
    why: The weight decay term, which pulls the weight towards zero, was left out.
  update_direction:
    name: update direction
    why: The change was applied the wrong way, uphill, which raises the loss.
  factor_two:
    name: factor of two
    why: A half was lost or gained. Check whether the formula has one, and whether the square's two cancels it.
  log_base:
    name: base of logarithm
    why: The logarithm was taken to another base. The loss uses the natural logarithm.
  other_activation:
    name: other activation
    why: The sigmoid, or its slope, was used. This layer has another activation.
  other_convention:
    name: other convention
    why: This is right under another book's convention, but not under this scenario's.
  sign:
    name: sign
    why: A minus sign was lost or gained.
  decimal_place:
    name: decimal place
    why: The decimal point slipped, in the result or in one of its terms.
  wrong_operand:
    name: wrong operand
    why: "Another quantity was used in one operand's place: {other}"
  copied:
    name: copied
    why: "This is the value of another line: {other}"
  digit:
    name: digit
    why: One digit was changed, dropped or swapped with its neighbour.
  unknown:
    name: unknown
    why: No known mistake clearly gives this number. Work the line again.

explain:
  title: Where {name} comes from
  given: This is given by the scenario, not worked out.
  carried: This is the value that the previous update left.
  chain: The chain rule
  paths: >-
    The weight reaches the loss along each path below. Along a path the derivatives multiply, and the
    paths add up to the gradient.
  nudge: A check without calculus
  nudged: The weight is nudged up and down, and the loss is measured both times. The nudge is {size}.
  agrees: The measured slope agrees with the gradient.
  differs:
    updated_weights: >-
      The two differ, because this book sends the error back through updated weights. The true gradient
      is {measured}, and the book's is {worked}.
    stated: >-
      The two differ, because values that the exercise states do not move with the weight. The measured
      slope is {measured}, and the gradient is {worked}.
    kink: >-
      The two differ, because the loss has a corner or a sharp bend here. The measured slope is
      {measured}, and the gradient is {worked}.

step:
  welcome: We will work this network one number at a time, forward and then back.
  welcome_quiz: Work out the marked value, and type it as a number or as arithmetic.
  another: "For another example, run 'bptutor step NAME'. 'bptutor list' has the names."
  where: "{section} / {step}  ({place})"
  keys:
    walk: Enter next · b back · s skip step · why · go NAME · ? help · q quit
    quiz: h hint · b back · s skip step · save · ? help · q quit
    end: That is the end. b back · go NAME · why NAME · save · q quit
  help:
    next: see the next number
    answer: answer, with a number or with arithmetic
    back: go back one number
    skip: skip the rest of this step
    go: jump to a quantity, or to a step such as hidden_deltas
    why: see what a number was made from
    givens: see the weights, inputs and settings
    set: change a weight, an input or the rate, and see what moves
    undo: take back the last change
    hint: "get a hint: the idea, the rule, the numbers, the answer"
    show: see the answer
    save: keep your work as a sheet, to check or to resume
    help: see this list
    quit: leave
    names: Tab completes a name, and the up arrow brings back an earlier line.
  unknown: That is not a command or a name. Type ? to see what is.
  near: "That is not a command. Perhaps you meant this: {command}"
  usage: "Type it like this: {usage}"
  problem: "That did not work: {problem}"
  walk_only: A quiz keeps to its scenario's numbers. To try other ones, run step without --quiz.
  quiz_only: That is for the quiz. To take it, run step with --quiz.
  not_settable: >-
    Only a given can be set: a starting weight or bias, an input, a free target, or a rate that is not
    negative.
  moved: "Values that moved: {count}"
  can_undo: The file is unchanged. Type undo to take this back.
  nothing_to_undo: There is no change to take back.
  waiting: Type your value, or h for a hint.
  no_question: No question is open here. Press Enter for the next.
  right: "Right: {value}"
  wrong: "Not yet, so try again. You gave {value}."
  offer: "You have this kind of step. Type y to skip its repeats, or carry on. Repeats: {n}"
  score: Your score by skill
  practise: "Practise this next: {skill}"
  all_right: Every answer was right at once. Try another example.
  unsaved: Your answers are not saved. Type save to keep them, or press Ctrl-C again to leave.
  exists: "That file exists, so choose another name: {file}"
  saved: "Saved. To go on later, run the same command with {option}"
  resumed: Welcome back. This is where you left off.

train:
  title: "Training: {title}"
  setup: "Network: {shape}. Examples: {rows}."
  scale:
    standard: Each column of numbers is standardised, by the mean and spread of the training rows alone.
    minmax: Each column of numbers is scaled from zero to one, by the training rows alone.
    none: The inputs are not scaled.
  gaps: >-
    A missing number was given its column's mean over the training rows, and missing text switches on
    none of its inputs: {columns}
  scaled_targets: "Outputs are shown in the targets' own units. The loss is measured with the targets scaled into {span}."
  text: "Columns of text have an input for each of their values: {columns}"
  dropped: "Rows without a target were left out: {n}"
  curves: The loss, epoch by epoch
  training: training
  validation: validation
  curve: "{part}, {setting}"
  stop: "the stop: the weights that were kept"
  axes: Epochs run across. The mean loss runs up, on a logarithmic scale.
  result: Result
  stopped:
    epochs: "It stopped at the set number of epochs. Epochs: {epochs}. Updates: {updates}."
    error: "It stopped as the training loss fell below the threshold. Epochs: {epochs}. Updates: {updates}."
    validation: >-
      It stopped on the validation loss, which was small enough or no longer falling. Epochs: {epochs}.
      Updates: {updates}.
    interrupted: "It was interrupted. Epochs: {epochs}. Updates: {updates}."
    diverged: "It stopped as the loss ran away. Epochs: {epochs}. Updates: {updates}."
  in_fold: "Cross-validation had not ended, so this network was trained without the rows of fold {n}."
  kept: The weights that are kept are those of epoch {epoch}.
  diverged: >-
    Training diverged: each step overshot more than the last, so no network is saved. Try a smaller
    learning rate, less momentum, or scaled inputs.
  out_of_reach: Some targets lie outside what the output's activation can give. Scale them, or use a linear output.
  overfits: >-
    It overfits: the training loss goes on falling while the validation loss rises. Try patience, weight
    decay or fewer hidden units. The validation loss was least at epoch {epoch}.
  stalls: >-
    It stalls: the loss is still high and has almost stopped falling. Try momentum, another learning rate
    or seed, or more hidden units.
  too_few: "It stopped too soon: the loss is still high, and still falling. Try more epochs."
  folds: >-
    Cross-validation: each fold is scored by a network that neither trained nor stopped on its rows. The
    spread is the folds' standard deviation.
  mean: mean
  spread: spread
  confusion: Confusion table
  "on":
    training: Rows are the true classes and columns the network's answers, on the training rows.
    validation: Rows are the true classes and columns the network's answers, on the validation rows.
    folds: Rows are the true classes and columns the answers, each from the fold that held that row out.
  outputs: Outputs beside their targets
  regions: Decision regions
  plane: "Marks are examples, on the network's answers. Across: {across}. Up: {up}."

page:
  network: The network, with its weights
  previous: Previous
  next: Next
  all: Show all
  close: Close
  hint: Arrow keys step. Choose a number to see where it came from.
  given: is given.

practice:
  worksheet: "{title}: worksheet {variant}"
  key: "{title}: key {variant}"
  name: "Name:"
  task: "Work out each value below, and show your arithmetic. Decimal places to keep: {digits}"
  answers: Answers
