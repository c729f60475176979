kind: retrieval
role: oracle
title: Sentences retrieved inside the annotated spans
