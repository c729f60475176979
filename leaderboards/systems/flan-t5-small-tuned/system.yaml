kind: transformers
model: google/flan-t5-small
tracks: [qmsum]
settings: [single, multi]
preset: query-opt
dtype: bfloat16
finetune:
  epochs: 1
  max_examples: 162
  batch_size: 1
  learning_rate: 0.001
  dev_examples: 8
  checkpoints: 2
  dropout: false
title: FLAN-T5-small, fine-tuned briefly in each setting
parameters: 77M
link: https://huggingface.co/google/flan-t5-small
