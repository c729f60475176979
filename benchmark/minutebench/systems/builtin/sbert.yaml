kind: sbert
title: Sentence-BERT fine-tuned on each day, clusters, tf-idf
