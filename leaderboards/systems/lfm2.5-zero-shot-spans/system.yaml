kind: published
tracks: [qmsum]
title: LFM2.5, zero-shot on retrieved spans
authors: Ertas AI
link: https://github.com/ErtasAI/qmsum-locate-then-summarize
parameters: 1.2B
url: https://raw.githubusercontent.com/ErtasAI/qmsum-locate-then-summarize/973968ecd7a96e4c97733ba670a31babbc371a10/results/preds/zeroshot-lfm25-spans-test.jsonl
sha256: 5b061075cdf10a2b5590fb31fd8c2f028bfb66966907303da237bdb63c4d6d9d
licence: Apache-2.0
credit: Run and published by Ertas AI; the model is named as they report it
field: prediction
id_field: query_id
ids: upstream-lines
