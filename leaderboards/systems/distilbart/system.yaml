kind: published
tracks: [qmsum]
title: DistilBART, fine-tuned on QMSum (community checkpoint)
authors: Ertas AI
link: https://github.com/ErtasAI/qmsum-locate-then-summarize
trained_on: [qmsum]
url: https://raw.githubusercontent.com/ErtasAI/qmsum-locate-then-summarize/973968ecd7a96e4c97733ba670a31babbc371a10/results/preds/row-distilbart-test.jsonl
sha256: 03c11ccfcae7b654dbd6ca05b12a22355da17c10e6a8bcc0cf8750e1abd3e11e
licence: Apache-2.0
credit: Run and published by Ertas AI; the model is named as they report it
field: prediction
id_field: query_id
ids: upstream-lines
