kind: published
tracks: [qmsum]
title: LFM2.5 1.2B, fine-tuned with LoRA, after a cross-encoder locator
authors: Ertas AI
link: https://github.com/ErtasAI/qmsum-locate-then-summarize
parameters: 1.2B
trained_on: [qmsum]
url: https://raw.githubusercontent.com/ErtasAI/qmsum-locate-then-summarize/973968ecd7a96e4c97733ba670a31babbc371a10/results/preds/loc-w375-l12-b2000-test.jsonl
sha256: 15253adab192dc3d0ff130b5d6d6724a47565a5f29010f117e60eba4ab640454
licence: Apache-2.0
credit: Run and published by Ertas AI; the model is named as they report it
field: prediction
id_field: query_id
ids: upstream-lines
