kind: published
tracks: [qmsum]
title: BART-large-CNN, fine-tuned on QMSum (community checkpoint)
authors: Ertas AI
link: https://github.com/ErtasAI/qmsum-locate-then-summarize
trained_on: [cnn-dailymail, qmsum]
url: https://raw.githubusercontent.com/ErtasAI/qmsum-locate-then-summarize/973968ecd7a96e4c97733ba670a31babbc371a10/results/preds/row-bart-large-cnn-test.jsonl
sha256: d7cda32306311aeb097d0c004b070030673a7efd8e8ee0efd5bdc99a85628311
licence: Apache-2.0
credit: Run and published by Ertas AI; the model is named as they report it
field: prediction
id_field: query_id
ids: upstream-lines
