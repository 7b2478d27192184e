/* Online backpropagation with momentum in FANN, double precision. Prints the seconds that training took.
   Usage: fann_peer DATA_FILE EPOCHS SIZE SIZE... */
#include <doublefann.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int argc, char **argv) {
    unsigned sizes[16], layers = argc - 3;
    for (unsigned n = 0; n < layers; n++) sizes[n] = atoi(argv[n + 3]);
    struct fann_train_data *data = fann_read_train_from_file(argv[1]);
    struct fann *net = fann_create_standard_array(layers, sizes);
    fann_set_training_algorithm(net, FANN_TRAIN_INCREMENTAL);
    fann_set_train_error_function(net, FANN_ERRORFUNC_LINEAR);
    fann_set_activation_function_hidden(net, FANN_SIGMOID);
    fann_set_activation_function_output(net, FANN_SIGMOID);
    fann_set_learning_rate(net, 0.05f);
    fann_set_learning_momentum(net, 0.9f);
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int epoch = atoi(argv[2]); epoch > 0; epoch--) fann_train_epoch(net, data);
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%f\n", end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) / 1e9);
    return 0;
}
