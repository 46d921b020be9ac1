"""python check.py PROGRAM WEIGHTS GIVEN+NEW... compares the C++ program with Python, at those lengths.

Its logits must be close to plain PyTorch's. Where PyTorch has a GPU too, they must equal those of the Python
call, bit for bit.
"""

import subprocess
import sys

NO_GPU = 77


def run(prompt: list[int], count: int) -> subprocess.CompletedProcess[str]:
    command = [*sys.argv[1:3], str(count), *map(str, prompt)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def compare(given: int, count: int) -> None:
    import torch
    from model import model
    from reference import logits_after_each

    prompt = [(37 * place + given) % 256 for place in range(given)]
    done = run(prompt, count)
    assert done.returncode == 0, done.stderr
    rows = torch.tensor([[float(word) for word in line.split()] for line in done.stdout.splitlines()])
    assert len(rows) == count
    text, logits = torch.cat([torch.tensor(prompt), rows[:, 0]]).int(), rows[:, 1:]
    assert torch.equal(text[given:], logits.argmax(1).int())
    expected = logits_after_each(model.cpu(), text[:-1])[given - 1 :]
    torch.testing.assert_close(logits, expected, rtol=0, atol=1e-4)
    print(f"{given}+{count} tokens agree with plain PyTorch. {done.stderr.strip()}")

    if torch.cuda.is_available():
        model.cuda()
        starts = [0, *range(given, given + count)]
        called = [
            model(text[start:end].cuda(), start)[1]
            for start, end in zip(starts, range(given, len(text)), strict=False)
        ]
        assert torch.equal(torch.cat(called).cpu().view(torch.int32), logits.view(torch.int32))
        print("They equal the Python call's, bit for bit.")


if __name__ == "__main__":
    refused = run([1] * 257, 1)
    if refused.returncode == NO_GPU:
        sys.exit(NO_GPU)
    assert "257" in refused.stderr, refused.stderr
    for lengths in sys.argv[3:]:
        compare(*map(int, lengths.split("+")))
