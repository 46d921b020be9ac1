"""A small transformer with random weights and a KV cache. The build exports `model` as one C++ function."""

# mypy: allow-subclassing-any
import torch
from ops import argmax, attention, embed, linear, rms_norm

LAYERS = 4
WIDTH = 128
HEADS = 4
HIDDEN_WIDTH = 256
VOCABULARY = 256
CONTEXT = 256


def matrix(rows: int, columns: int) -> torch.nn.Parameter:
    return torch.nn.Parameter(torch.randn(rows, columns) / columns**0.5, requires_grad=False)


def gain() -> torch.nn.Parameter:
    return torch.nn.Parameter(0.5 + torch.rand(WIDTH), requires_grad=False)


class Layer(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attention_gain, self.mlp_gain = gain(), gain()
        self.to_query, self.to_key, self.to_value, self.from_heads = (matrix(WIDTH, WIDTH) for _ in range(4))
        self.up, self.down = matrix(HIDDEN_WIDTH, WIDTH), matrix(WIDTH, HIDDEN_WIDTH)
        self.keys = torch.nn.Buffer(torch.zeros(CONTEXT, WIDTH))
        self.values = torch.nn.Buffer(torch.zeros(CONTEXT, WIDTH))

    def forward(self, x: torch.Tensor, position: int) -> torch.Tensor:
        end = position + x.shape[0]
        normed = rms_norm(x, self.attention_gain)
        linear(normed, self.to_key, out=self.keys[position:end])
        linear(normed, self.to_value, out=self.values[position:end])
        attended = attention(linear(normed, self.to_query), self.keys, self.values, position, HEADS)
        x = linear(attended, self.from_heads, residual=x)
        hidden = linear(rms_norm(x, self.mlp_gain), self.up, silu=True)
        return linear(hidden, self.down, residual=x)


class Transformer(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embeddings, self.places = matrix(VOCABULARY, WIDTH), matrix(CONTEXT, WIDTH)
        self.layers = torch.nn.ModuleList(Layer() for _ in range(LAYERS))
        self.last_gain, self.to_logits = gain(), matrix(VOCABULARY, WIDTH)

    def forward(self, tokens: torch.Tensor, position: int) -> tuple[torch.Tensor, torch.Tensor]:
        """Takes the tokens from `position` on, and gives the likeliest next one and its logits."""
        end = position + tokens.shape[0]
        assert end <= CONTEXT, "the text does not fit the cache"
        x = embed(tokens, self.embeddings, self.places[position:end])
        for layer in self.layers:
            x = layer(x, position)
        logits = linear(rms_norm(x[-1:], self.last_gain), self.to_logits)
        return argmax(logits), logits


torch.manual_seed(1)
model = Transformer()
