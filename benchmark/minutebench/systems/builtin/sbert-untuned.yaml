kind: sbert
steps: 0
title: Untuned Sentence-BERT, clusters, tf-idf
