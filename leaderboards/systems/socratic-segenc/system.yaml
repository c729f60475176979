kind: published
tracks: [qmsum]
title: Socratic SegEnc, fine-tuned
authors: Pagnoni et al.
link: https://github.com/ErtasAI/qmsum-locate-then-summarize
trained_on: [qmsum]
url: https://raw.githubusercontent.com/ErtasAI/qmsum-locate-then-summarize/973968ecd7a96e4c97733ba670a31babbc371a10/results/preds/row-socratic-segenc-test.jsonl
sha256: be68dad6b9f99a3eddd1beb499c217829c06ea4f4760b748218af58b1c6b84c0
licence: BSD-3-Clause
credit: The authors' own predictions (Pagnoni et al., ACL 2023), as redistributed by Ertas AI
field: prediction
id_field: query_id
ids: upstream-lines
