training:
  say: >-
    When should training stop? We train the weights a and b on two examples, one in each row. In truth the target
    is just x, but it was measured with some noise. The other input, n, means nothing at all.
  ask: 'Predict: as the updates go on, what does the loss on these examples do?'
  then: 'It looks like success. But see b grow: the network is using a meaningless input to fit the noise.'
validation:
  say: >-
    We kept some other examples aside, and never train on them: the validation set. Their loss shows how the network
    does on what it has not seen.
  ask: 'Predict: if we train on, what does the validation loss do?'
  then: >-
    This is overfitting. The network learned the true pattern first, and then the accidents of its examples. More
    weights leave more room for it.
stop:
  ask: You may keep the weights from any of these rows. After how many updates would you stop?
  not_one: 'That is too soon: both losses are still falling.'
  not_eight: The validation loss has already turned upward there.
  not_fifteen: That is best on the training examples, whose answers we know already.
  then: Keeping the weights with the lowest validation loss is called early stopping.
  one: After one.
  three: After three.
  eight: After eight.
  fifteen: After fifteen.
rules:
  say: There are three usual rules for ending the training.
  ask: Which of them can notice overfitting?
  count: Stop after a fixed number of updates.
  not_count: Too few leave errors and too many overfit, and a count cannot tell which.
  threshold: Stop when the training loss is small enough.
  not_threshold: The training loss goes on falling all through overfitting.
  validation: Stop when the validation loss no longer falls.
  then: Only examples that the network has not learned from can show it.
decay:
  say: >-
    Another cure is to favour simple networks. Weight decay pulls every weight a little towards zero at each update,
    with a strength λ (lambda).
  ask: What is this weight's change?
  hint: Take the usual step. Then also subtract the rate times λ times the weight.
  then: A weight now stays large only if the data keep pushing it.
folds:
  say: >-
    With few examples, we cannot spare many. So split them into k equal parts, called folds, and train k
    times, each time keeping a different fold aside for validation. Here are the validation losses of four
    folds.
  ask: The network is judged by their mean. What is it?
  hint: Add the four, and divide by four.
  then: >-
    Any one fold could have misled us. To remember: judge a network on examples that it has not seen. To watch
    a real one overfit, run 'bptutor train overfitting'.
  not_total: That is their total. A mean divides it by how many there are.
