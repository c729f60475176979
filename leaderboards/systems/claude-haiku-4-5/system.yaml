kind: published
tracks: [qmsum]
title: Claude Haiku 4.5, zero-shot on the whole transcript
authors: Ertas AI
link: https://github.com/ErtasAI/qmsum-locate-then-summarize
url: https://raw.githubusercontent.com/ErtasAI/qmsum-locate-then-summarize/973968ecd7a96e4c97733ba670a31babbc371a10/results/preds/baseline-claude-haiku-4-5-test.jsonl
sha256: d7728e1f6021c95c7e41fa4009c62816b2c5354ad1166d18730efe71fa5cc4ae
licence: Apache-2.0
credit: Run and published by Ertas AI; the model is named as they report it
field: prediction
id_field: query_id
ids: upstream-lines
cost_usd: 2.345842
