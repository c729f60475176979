kind: published
tracks: [qmsum]
title: SegEnc, trained on retrieved spans
authors: Ertas AI
link: https://github.com/ErtasAI/qmsum-locate-then-summarize
parameters: 406M
trained_on: [qmsum]
url: https://raw.githubusercontent.com/ErtasAI/qmsum-locate-then-summarize/973968ecd7a96e4c97733ba670a31babbc371a10/results/preds/segenc-c8cont-e4-test.jsonl
sha256: d2a9c76554dceabeeb7d7c0a193a30a151319a026cce70b784095069a1910a49
licence: Apache-2.0
credit: Run and published by Ertas AI; the model is named as they report it
field: prediction
id_field: query_id
ids: upstream-lines
