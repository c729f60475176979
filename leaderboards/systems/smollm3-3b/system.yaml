kind: transformers
model: HuggingFaceTB/SmolLM3-3B
tracks: [qmsum]
settings: [single, multi]
preset: query-opt
dtype: bfloat16
# The model's switch for answering without reasoning, which would use up the preset's 1,000 tokens.
system_prompt: /no_think
title: SmolLM3-3B, zero-shot, without reasoning
parameters: 3B
link: https://huggingface.co/HuggingFaceTB/SmolLM3-3B
