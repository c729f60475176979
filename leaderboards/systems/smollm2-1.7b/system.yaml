kind: transformers
model: HuggingFaceTB/SmolLM2-1.7B-Instruct
tracks: [qmsum]
settings: [single, multi]
preset: query-opt
dtype: bfloat16
title: SmolLM2-1.7B-Instruct, zero-shot
parameters: 1.7B
link: https://huggingface.co/HuggingFaceTB/SmolLM2-1.7B-Instruct
