"""The number format in which a device trains fastest."""

import torch


def has_bfloat16(device: torch.device) -> bool:
    """In hardware: emulated, it is several times slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.cpu._is_avx512_bf16_supported()


def quick_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the device computes in it natively."""
    native = has_bfloat16(device)
    return torch.autocast(device.type, torch.bfloat16 if native else None, enabled=native)
