kind: transformers
model: HuggingFaceTB/SmolLM2-135M-Instruct
tracks: [qmsum]
settings: [multi]
preset: query-opt
dtype: bfloat16
constrained: true
title: SmolLM2-135M-Instruct, zero-shot, held to the schema
parameters: 135M
link: https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct
