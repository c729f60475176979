kind: transformers
model: google/flan-t5-small
tracks: [qmsum]
settings: [single]
preset: query-opt
dtype: bfloat16
context: retrieve
max_input_tokens: 512
min_output_tokens: 70
no_repeat_ngram_size: 3
finetune:
  epochs: 2
  batch_size: 4
  learning_rate: 0.0007
  dev_examples: 128
  dropout: false
title: FLAN-T5-small, fine-tuned on retrieved passages
parameters: 77M
link: https://huggingface.co/google/flan-t5-small
