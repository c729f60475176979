kind: transformers
model: google/flan-t5-small
tracks: [qmsum]
settings: [single, multi]
preset: query-opt
dtype: bfloat16
title: FLAN-T5-small, zero-shot
parameters: 77M
link: https://huggingface.co/google/flan-t5-small
