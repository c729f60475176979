kind: published
tracks: [qmsum]
title: GPT-5.6 Sol, zero-shot on the whole transcript
authors: Ertas AI
link: https://github.com/ErtasAI/qmsum-locate-then-summarize
url: https://raw.githubusercontent.com/ErtasAI/qmsum-locate-then-summarize/973968ecd7a96e4c97733ba670a31babbc371a10/results/preds/baseline-gpt-5.6-sol-test.jsonl
sha256: c6e46f3495a2061e238edd10adcfc332d938523fcf2dfadd0e991a05a01e609b
licence: Apache-2.0
credit: Run and published by Ertas AI; the model is named as they report it
field: prediction
id_field: query_id
ids: upstream-lines
cost_usd: 10.230923
