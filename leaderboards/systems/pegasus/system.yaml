kind: published
tracks: [qmsum]
title: PEGASUS, fine-tuned on QMSum (community checkpoint)
authors: Ertas AI
link: https://github.com/ErtasAI/qmsum-locate-then-summarize
trained_on: [qmsum]
url: https://raw.githubusercontent.com/ErtasAI/qmsum-locate-then-summarize/973968ecd7a96e4c97733ba670a31babbc371a10/results/preds/row-pegasus-test.jsonl
sha256: 9fbe4487f5adb2de7677cbaab0b25cbd24a272efa934ccec46e6be856d95498e
licence: Apache-2.0
credit: Run and published by Ertas AI; the model is named as they report it
field: prediction
id_field: query_id
ids: upstream-lines
