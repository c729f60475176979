kind: transformers
model: HuggingFaceTB/SmolLM2-135M-Instruct
tracks: [qmsum, ami]
settings: [single, multi]
preset: query-opt
dtype: bfloat16
title: SmolLM2-135M-Instruct, zero-shot
parameters: 135M
link: https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct
