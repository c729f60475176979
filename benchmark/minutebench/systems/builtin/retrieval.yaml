kind: retrieval
settings: [single, multi]
title: Sentences retrieved by BM25
