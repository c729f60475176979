kind: published
tracks: [qmsum]
title: Claude Opus 5, zero-shot on the whole transcript
authors: Ertas AI
link: https://github.com/ErtasAI/qmsum-locate-then-summarize
url: https://raw.githubusercontent.com/ErtasAI/qmsum-locate-then-summarize/973968ecd7a96e4c97733ba670a31babbc371a10/results/preds/baseline-claude-opus-5-test.jsonl
sha256: 08dd37e0ec9151186358925456c6243b06f860c19c41f09646d9c7d39621a8cd
licence: Apache-2.0
credit: Run and published by Ertas AI; the model is named as they report it
field: prediction
id_field: query_id
ids: upstream-lines
cost_usd: 16.203222
