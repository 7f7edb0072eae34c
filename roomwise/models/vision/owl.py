"""OWL-ViT finds boxes for things that are named in words, so its vocabulary can be the ontology's."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import torch
from PIL import Image

from roomwise.models import hub
from roomwise.models.encoder import Vectors
from roomwise.models.vision import pretrained

_SIDE = 768
_TOKENS = 16
_SCALING = (0.48145466, 0.4578275, 0.40821073), (0.26862954, 0.26130258, 0.27577711)
_PROMPTS = ("a photo of a {}", "a {} in a room")


@torch.inference_mode()
def detect(picture: Image.Image, names: Sequence[str]) -> tuple[Vectors, Vectors]:
    """576 boxes (left, top, right, bottom, as shares of the picture), and each one's score for each name."""
    network, features = _network(), _features(picture)
    logits, _ = network.class_head(features, _queries(tuple(names))[None], None)
    middles, sizes = (network.box_head(features) + network.box_bias)[0].sigmoid().split(2, dim=1)
    boxes = torch.cat([middles - sizes / 2, middles + sizes / 2], dim=1).clamp(0, 1)
    return boxes.numpy(), logits[0].sigmoid().numpy()


def _features(picture: Image.Image) -> torch.Tensor:
    pixels = pretrained.batch([picture], (_SIDE, _SIDE), _SCALING).to(pretrained.PRECISION)
    features: torch.Tensor = _network().image_embedder(pixels)[0].flatten(1, 2).float()
    return features


@pretrained.once
def _network() -> Any:
    from transformers import OwlViTForObjectDetection

    network = pretrained.load(OwlViTForObjectDetection, hub.OWL)
    network.class_head.float()  # 16 bits would round a box's edge by several pixels
    network.box_head.float()
    network.box_bias = network.compute_box_bias(network.num_patches_height, network.num_patches_width)
    return network


@pretrained.once
def _tokenizer() -> Any:
    from transformers import CLIPTokenizer

    tokenizer = CLIPTokenizer.from_pretrained(hub.fetch(hub.OWL))
    tokenizer.backend_tokenizer.enable_padding(pad_id=tokenizer.pad_token_id)
    tokenizer.backend_tokenizer.enable_truncation(_TOKENS)
    return tokenizer.backend_tokenizer


@lru_cache(maxsize=2)
def _queries(names: tuple[str, ...]) -> torch.Tensor:
    texts = [prompt.format(name) for name in names for prompt in _PROMPTS]
    encodings = _tokenizer().encode_batch(texts)
    ids, mask = torch.tensor([one.ids for one in encodings]), torch.tensor([one.attention_mask for one in encodings])
    vectors = _network().owlvit.get_text_features(ids, attention_mask=mask).pooler_output.float()
    return torch.nn.functional.normalize(vectors).reshape(len(names), len(_PROMPTS), -1).mean(1)
