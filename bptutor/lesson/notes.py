from bptutor.models.outline import listed as listed
