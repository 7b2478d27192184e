adam: Three steps of Adam
attention: Attention over two tokens
batch: A batch of two examples, with summed gradients
batch_norm: Batch normalisation
convolution: Convolution with pooling
depth: One hidden layer against several
dropout: Dropout
early_stopping: Overfitting cured by early stopping
few_epochs: Too few epochs
fork: A fork
forward_mode: Forward mode beside reverse mode
gates: An add gate and a multiply gate
hagan: Hagan's function approximation, with a linear output
han_kamber: Han and Kamber's 3-2-1 example
iris: Fisher's iris, by 5-fold cross-validation
lstm: An LSTM, through two steps
matrix_layer: A matrix layer
mazur: Mazur's step-by-step example
momentum: Momentum on a single weight
negnevitsky: Negnevitsky's XOR example, with thresholds
overfitting: Overfitting, with too many weights
plateau: Momentum gets past a plateau
recurrent: A recurrent net, through time
skip: A skip connection
softmax: Softmax with cross-entropy
softmax_loss: Softmax and its loss, as a graph
valley: Down a curved valley
weight_decay: Overfitting cured by weight decay
word2vec: word2vec, with negative sampling
xor: XOR, learned to the end
