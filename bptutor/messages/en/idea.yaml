gradient:
  title: The gradient
  what: >-
    Nudge a value x by a small amount h, and see how far the loss moves. The one divided by the other is a
    slope.
  limit: >-
    As the nudge shrinks, that slope settles on the derivative. It is written with ∂ because every other
    given is held still, and here it is called the gradient.
  use: >-
    If it is positive, raising x raises the loss, so x should go down. If it is negative, x should go up.
    Its size says how much x matters. Nudging would cost a forward pass for every weight, while the chain
    rule gets them all in one pass back.
chain_rule:
  title: The chain rule
  what: >-
    Say that x moves y, and y moves z. If y moves twice as fast as x, and z three times as fast as y, then z
    moves six times as fast as x. Along a chain, slopes multiply.
  paths: If x moves several values that each move z, every path does its part, and the parts are added.
delta:
  title: A unit's δ
  what: >-
    A unit's δ says how fast the loss changes with the unit's net input. Every weight into the unit acts on
    the loss through that one number, so δ is found once and serves them all: a weight's change needs only δ
    and the signal that the weight carried.
  chain: The net input moves the output, and the output moves the loss. So the chain rule has these factors.
  graph: With z for the net input, it is an ordinary gradient. Some books give it the other sign.
loss:
  title: The loss
  what: >-
    The commonest loss squares each miss, so that misses cannot cancel and large ones count most. The half
    is there only to cancel the two that the square brings down.
fork:
  title: A fork
  what: >-
    Here u and v both use x. A skip connection, a weight that is used at every time step, and a kernel that
    is used at every place are all forks.
transpose:
  title: Why a transpose
  what: >-
    One entry of x reaches every entry of q, through one column of W. So its gradient adds up along that
    column, and a column is a row of the transpose.
softmax:
  title: Softmax
  own: >-
    A score stands both on top of its own probability and in the sum below. So the quotient rule gives its
    slope.
  other: In any other probability it stands only below, and so pulls that one down.
cross_entropy:
  title: Cross-entropy
  what: >-
    Let p be the probability that was given to the right class. The loss is zero when that is one, and grows
    without limit as it falls to zero.
  cancels: >-
    Multiply by the slope of the softmax or the sigmoid that made p from the score z, and p cancels. Output
    minus target is left, so a badly wrong unit learns fast even where it is flat.
sigmoid:
  title: The sigmoid
  what: The sigmoid squeezes any number smoothly into the range from zero to one.
  derive: >-
    The slope of one over u is minus one over u squared, times the slope of u. Here u is the bottom, and its
    own slope brings a second minus sign.
  spot: One over the bottom was the output itself. The other factor is one minus it.
  moral: >-
    So the slope needs only the output. It is at most a quarter, and near either end it is almost zero: such
    a unit is saturated, and learns slowly.
bipolar_sigmoid:
  title: The bipolar sigmoid
  what: This is the sigmoid, stretched to run from minus one to one.
tanh:
  title: The hyperbolic tangent
  what: This is an S-shaped curve from minus one to one, with a slope of one at zero.
  derive: >-
    It is a quotient whose top and bottom are each other's slopes. So the quotient rule gives a difference
    of squares, and the slope needs only the output.
relu:
  title: ReLU
  what: >-
    A ReLU passes a positive number on, and turns any other into zero. While it is on, the gradient comes
    back through it undiminished. While it is off, none does, and one that is always off is dead.
leaky_relu:
  title: Leaky ReLU
  what: This is a ReLU that keeps a small slope below zero, so that it can never die.
linear:
  title: A linear unit
  what: >-
    A linear unit passes its input on unchanged, so its slope is one. It suits an output that may be any
    number.
learning_rate:
  title: Gradient descent and the learning rate
  what: >-
    The gradient points uphill, so each value steps the other way. But a slope is true only nearby, and the
    learning rate says how far to trust it. Too small a rate crawls. Too large a one overshoots, and the
    loss can rise.
momentum:
  title: Momentum
  what: >-
    Each change keeps a share of the one before, as a rolling ball keeps its speed. Steps that agree build
    up, and carry it across a flat stretch. Steps that zigzag cancel.
nesterov:
  title: Nesterov's method
  what: This is momentum that brakes before it overshoots. Its rule is the same, and only the gradient differs.
weight_decay:
  title: Weight decay
  what: >-
    Every step also shrinks each weight a little, so a weight stays large only if the data keep asking for
    it. That makes a smoother network, which overfits less.
adam:
  title: Adam
  what: Adam joins momentum to a step size for each value. It counts its steps with t.
  hats: Both start from zero, so at first they are too small. The hats correct that.
backpropagation:
  title: Backpropagation
  what: >-
    Backpropagation is the chain rule, worked from the loss backwards. Each gradient is found once and kept,
    so all that lie before it can use it.
activation:
  title: The activation function
  what: >-
    Without a bend between them, any number of layers would add up to one weighted sum. Ask about one by its
    name, such as sigmoid, tanh or relu, to see its slope derived.
bias:
  title: The bias
  what: The bias shifts a unit's net input, and so sets how much signal the unit needs before it turns on.
batch:
  title: A batch
convolution:
  title: Convolution
pooling:
  title: Pooling
  what: >-
    Pooling shrinks a grid to one number for each window. Max pooling keeps the largest. A small nudge to
    any other entry would change nothing, so the whole gradient goes back to the largest. Average pooling
    keeps the mean, and for that:
forward_mode:
  title: Forward mode
vanishing_gradients:
  title: Vanishing gradients
  what: >-
    On its way back, a gradient is multiplied by a weight and a slope at every layer. A sigmoid's slope is
    at most a quarter, so after several layers little may be left, and the first layers hardly learn. ReLUs,
    skip connections and an LSTM's cell all keep a path whose factors are near one.
softplus:
  title: Softplus
  what: Softplus is a ReLU with its corner rounded off.
  derive: >-
    The slope of a logarithm is one over what is inside it, times the slope of that. This comes out as the
    sigmoid.
elu:
  title: ELU
  what: An ELU is a ReLU above zero. Below, it bends smoothly towards minus one, and so keeps some slope.
gelu:
  title: GELU
  what: >-
    A GELU multiplies its input by Φ, the share of a bell curve that lies below that input. It is a smooth
    kind of ReLU.
  derive: The product rule gives two terms, and the slope of Φ is the bell curve itself.
adagrad:
  title: AdaGrad
  what: >-
    AdaGrad gives each value a step size of its own. It adds up all the squared gradients so far, so its
    steps keep shrinking.
rmsprop:
  title: RMSProp
  what: >-
    RMSProp gives each value a step size of its own. It keeps a running average of the squared gradients, so
    old ones fade.
adamw:
  title: AdamW
  what: This is Adam with weight decay kept out of its averages, so that every weight shrinks at the same rate.
from_output: Both of its factors can be had from the output.
pieces: >-
  It is made of two pieces, and each has its own slope. At zero itself, where they meet, a book just picks
  one.
letters: Here g is the gradient of a learned value x, and the change is added to x.
