# Work from 'bptutor step'. Mark it with 'bptutor check', or go on with 'bptutor step --resume'.
# at: out(H1)
net(H1): -0.7
net(H2): 0.1  # helped
out(H1): 0.9  # helped
