"""python save_weights.py FOLDER writes each tensor of the model as raw floats, under its name in C++."""

import sys
from pathlib import Path

from model import model

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for key, tensor in model.state_dict().items():
    tensor.numpy().tofile(folder / key.replace(".", "_"))
