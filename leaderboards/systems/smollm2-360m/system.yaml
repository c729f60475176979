kind: transformers
model: HuggingFaceTB/SmolLM2-360M-Instruct
tracks: [qmsum]
settings: [single, multi]
preset: query-opt
dtype: bfloat16
title: SmolLM2-360M-Instruct, zero-shot
parameters: 360M
link: https://huggingface.co/HuggingFaceTB/SmolLM2-360M-Instruct
