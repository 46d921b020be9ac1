"""The same model in plain PyTorch, with no cache, to check the others against."""

import torch
from model import HEADS, WIDTH, Transformer
from torch.nn import functional


def logits_after_each(model: Transformer, text: torch.Tensor) -> torch.Tensor:
    def normed(x: torch.Tensor, gain: torch.Tensor) -> torch.Tensor:
        return functional.rms_norm(x, (WIDTH,), gain, 1e-6)

    def by_head(x: torch.Tensor) -> torch.Tensor:
        return x.unflatten(1, (HEADS, -1)).transpose(0, 1)

    x = model.embeddings[text] + model.places[: len(text)]
    for layer in model.layers:
        seen = normed(x, layer.attention_gain)
        heads = (by_head(seen @ weights.T) for weights in (layer.to_query, layer.to_key, layer.to_value))
        attended = functional.scaled_dot_product_attention(*heads, is_causal=True)
        x = x + attended.transpose(0, 1).flatten(1) @ layer.from_heads.T
        x = x + functional.silu(normed(x, layer.mlp_gain) @ layer.up.T) @ layer.down.T
    return normed(x, model.last_gain) @ model.to_logits.T
