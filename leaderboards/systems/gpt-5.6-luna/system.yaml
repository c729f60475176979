kind: published
tracks: [qmsum]
title: GPT-5.6 Luna, zero-shot on the whole transcript
authors: Ertas AI
link: https://github.com/ErtasAI/qmsum-locate-then-summarize
url: https://raw.githubusercontent.com/ErtasAI/qmsum-locate-then-summarize/973968ecd7a96e4c97733ba670a31babbc371a10/results/preds/baseline-gpt-5.6-luna-test.jsonl
sha256: 3ea609cd3ce6e9f31e76efa453811e290df8666b5fd0617de78477864bf0dd66
licence: Apache-2.0
credit: Run and published by Ertas AI; the model is named as they report it
field: prediction
id_field: query_id
ids: upstream-lines
cost_usd: 2.047207
